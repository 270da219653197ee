import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { delimiter } from "node:path";
import { onTestFinished, vi } from "vitest";
import { findProgram } from "../../src/wire/program.ts";

/** `missing` is for `test.skipIf`. In CI nothing is skipped, so a missing server fails there. */
export function installed(name) {
  const program = findProgram(name, { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) });
  const missing = !program && !process.env.CI;
  if (missing) console.warn(`${name} is not installed, so the tests that need a real one are skipped.`);
  return { program: program ?? name, missing };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a server, and waits for its port. `stop` kills it with all its children, as a power cut would. */
export async function running(program, args, port, atEnd = onTestFinished) {
  let child = null;
  async function start() {
    child = spawn(program, args, { stdio: "ignore", detached: true });
    await once(child, "spawn");
    await vi.waitFor(async () => {
      const socket = connect(port, "127.0.0.1");
      await once(socket, "connect").finally(() => socket.destroy());
    }, 20_000);
  }
  async function stop() {
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  }
  atEnd(stop);
  await start();
  return { start, stop };
}
