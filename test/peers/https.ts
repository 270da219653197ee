import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { certificate } from "./certificate.ts";

/** HTTPS in front of a daemon, as Caddy gives it. `edit` may change a request's body. */
export async function httpsProxy(target, edit = (body) => body) {
  const server = createServer(certificate(), async (incoming, response) => {
    const body = edit(await text(incoming).catch(() => ""));
    const headers = { ...incoming.headers, "content-length": Buffer.byteLength(body), connection: "close" };
    const onward = request(target() + incoming.url, { method: incoming.method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    response.on("close", () => onward.destroy());
    onward.on("error", () => response.destroy()).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}`;
}
