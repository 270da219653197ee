import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { findProgram } from "../../src/wire/program.ts";

/** `missing` is for `test.skipIf`. In CI nothing is skipped, so a missing server fails there. */
export function installed(name: string) {
  const program = findProgram(name, { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) });
  const missing = !program && !process.env.CI;
  if (missing) console.warn(`${name} is not installed, so the tests that need a real one are skipped.`);
  return { program: program ?? name, missing };
}

export { freePort } from "./port.ts";

/** Takes what must be done when the test, or the benchmark, ends. */
export type AtEnd = (ending: () => Promise<void> | void) => void;

function answers(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Starts a server, and waits for its port. `stop` kills it with all its children, as a power cut would. */
export async function running(program: string, args: string[], port: number, atEnd: AtEnd = onTestFinished) {
  let child: ChildProcess | undefined;
  async function start() {
    child = spawn(program, args, { stdio: "ignore", detached: true });
    await once(child, "spawn");
    while (!(await answers(port))) {
      if (child.exitCode !== null) throw new Error(`${program} ended with status ${child.exitCode} as it started.`);
      await sleep(25);
    }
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
