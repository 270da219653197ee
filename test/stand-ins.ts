import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** With no PATH to search, a test can run only what it names in full. */
export const io = { fetch, clock: Date.now, pause: async () => {}, env: { PATH: "/nonexistent" } };

/** A command that runs a few lines of JavaScript. */
export const script = (code, ...args) => [process.execPath, "-e", code, "--", ...args];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "insula-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A server on loopback. `answer` gives `{ code, headers, body }`, or nothing when it has taken over the response. */
export async function standInServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming);
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: bytes.toString(),
    };
    requests.push(request);
    const given = await answer(request, response, bytes);
    if (!given) return;
    const { code = 200, headers, body = "" } = given;
    response.writeHead(code, { connection: "close", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
