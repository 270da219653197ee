import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { findProgram } from "../../src/wire/program.ts";
import { scratchFolder } from "../stand-ins.ts";
import { freePort } from "./peer.ts";

const program = findProgram("ntfy", process.env);

/** For `test.skipIf`. In CI nothing is skipped, so a missing server fails there. */
export const noNtfy = !program && !process.env.CI;
if (noNtfy) console.warn("ntfy is not on the PATH, so the tests that need a real one are skipped.");

/** A real ntfy on loopback. It keeps its port and its messages when it is stopped and started again. */
export async function realNtfy(settings = {}) {
  if (!program) throw new Error("ntfy is not on the PATH.");
  const folder = scratchFolder();
  const address = `127.0.0.1:${await freePort()}`;
  const file = join(folder, "server.yml");
  const own = { "listen-http": address, "cache-file": join(folder, "cache.db"), "visitor-request-limit-burst": 10_000 };
  writeFileSync(file, JSON.stringify({ ...own, ...settings }));
  const url = `http://${address}/dana`;
  let child = null;

  async function start() {
    child = spawn(program, ["serve", "-c", file], { cwd: folder, stdio: "ignore" });
    await vi.waitFor(() => fetch(`http://${address}/v1/health`), { timeout: 20_000 });
  }
  async function stop() {
    if (child?.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
  }
  onTestFinished(stop);
  await start();

  return {
    /** For INSULA_NTFY_URL. */
    url,
    start,
    stop,
    /** All that the topic holds, oldest first: `{ message, title, priority, actions }`. */
    async messages() {
      const lines = await (await fetch(`${url}/json?poll=1`)).text();
      return lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
    },
  };
}
