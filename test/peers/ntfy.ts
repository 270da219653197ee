import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../stand-ins.ts";
import { freePort, installed, running } from "./peer.ts";

const { program, missing } = installed("ntfy");
export const noNtfy = missing;

/** A real ntfy on loopback. It keeps its port and its messages when it is stopped and started again. */
export async function realNtfy(settings = {}) {
  const folder = scratchFolder();
  const port = await freePort();
  const file = join(folder, "server.yml");
  const own = {
    "listen-http": `127.0.0.1:${port}`,
    "cache-file": join(folder, "cache.db"),
    "visitor-request-limit-burst": 10_000,
  };
  writeFileSync(file, JSON.stringify({ ...own, ...settings }));
  const url = `http://127.0.0.1:${port}/dana`;

  return {
    ...(await running(program, ["serve", "-c", file], port)),
    /** For INSULA_NTFY_URL. */
    url,
    /** All that the topic holds, oldest first: `{ message, title, priority, actions }`. */
    async messages() {
      const lines = await (await fetch(`${url}/json?poll=1`)).text();
      return lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
    },
  };
}
