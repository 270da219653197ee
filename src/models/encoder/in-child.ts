import { type ChildProcess, fork } from "node:child_process";
import { UsageError } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import type { Extractor } from "../../extraction/extractor.ts";

export interface ChildRequest {
  id: number;
  method: keyof Extractor;
  args: unknown[];
}

export type ChildResponse = { id: number } & ({ result: unknown } | { error: string; isUsage: boolean });

// Loading again takes about a second, and a live mail has three.
const IDLE_MS = 20 * SECOND;
const LONGEST_CALL_MS = 60 * SECOND;

/** Calls `then` after a while, unless it is called off. */
type After = (ms: number, then: () => void) => () => void;

interface Paths {
  /** The child's script. */
  program: string;
  folder: string;
}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
  callOff(): void;
}

/**
 * The extractor in a child process, so that it never holds up the event loop, and its memory comes back.
 * The child starts at the first call, and ends when idle or when its parent does.
 */
export function extractorInChild(paths: () => Paths, after: After): Extractor & { close(): void } {
  const waiting = new Map<number, Waiting>();
  let child: ChildProcess | undefined;
  let calls = 0;
  let stayAwake = () => {};

  function end(why: string): void {
    stayAwake();
    child
      ?.removeAllListeners()
      .on("error", () => {})
      .kill("SIGKILL");
    child = undefined;
    for (const { reject, callOff } of waiting.values()) {
      callOff();
      reject(new Error(`The extractor's process ${why}.`));
    }
    waiting.clear();
  }

  function hear(answer: ChildResponse): void {
    const call = waiting.get(answer.id);
    waiting.delete(answer.id);
    call?.callOff();
    if ("result" in answer) call?.resolve(answer.result);
    else call?.reject(answer.isUsage ? new UsageError(answer.error) : new Error(answer.error));
    if (waiting.size === 0) stayAwake = after(IDLE_MS, () => end("was idle"));
  }

  const start = ({ program, folder } = paths()) =>
    fork(program, [folder], { execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] })
      .on("message", hear)
      .on("error", () => end("could not be reached"))
      .on("exit", (code, signal) => end(`ended with ${signal ?? code}`));

  const calling =
    <Result>(method: keyof Extractor) =>
    (...args: unknown[]) =>
      new Promise<Result>((resolve, reject) => {
        stayAwake();
        calls += 1;
        const callOff = after(LONGEST_CALL_MS, () => end("did not answer"));
        waiting.set(calls, { resolve, reject, callOff });
        child ??= start();
        child.send({ id: calls, method, args } satisfies ChildRequest);
      });

  return {
    read: calling("read"),
    compare: calling("compare"),
    privacyOf: calling("privacyOf"),
    close: () => end("was closed"),
  };
}
