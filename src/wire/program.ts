import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { SECOND } from "../events/time.ts";
import type { Failure } from "./http.ts";

interface Program {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  env: NodeJS.ProcessEnv;
  directory?: string;
  input?: string;
  limitMs: number;
  /** For a program that is run only for its output: it is stopped once that passes the limit. */
  stopsAtFlood?: boolean;
  /** Ends the run early, as when Insula stops. */
  signal?: AbortSignal;
}

/** `output` is missing when it passed the limit. `complaint`, the end of standard error, is never fit for a log. */
type ProgramAttempt = ({ status: "sent" } | Failure) & { output?: string; complaint?: string };

const MOST_OUTPUT_BYTES = 1024 * 1024;
const COMPLAINT_CHARACTERS = 2000;
// How long a program has to tidy up once told to stop, and its pipes to drain once it has ended.
const GRACE_MS = 2 * SECOND;

const afterGrace = (act: () => void) => AbortSignal.timeout(GRACE_MS).addEventListener("abort", act);

function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader) process.kill(-leader, signal);
  } catch {
    // The whole group has ended already.
  }
}

const notStarted = (code = "cause unknown"): Failure => ({
  status: "not-sent",
  detail: code === "ENOENT" ? "the program or its folder was not found" : `the program could not start: ${code}`,
});

/** Runs a program to its end. One that outlasts its limit is stopped along with its children. Never rejects. */
export function runProgram({
  command,
  env,
  directory,
  input,
  limitMs,
  stopsAtFlood,
  signal,
}: Program): Promise<ProgramAttempt> {
  if (signal?.aborted) return Promise.resolve({ status: "not-sent", detail: "stopped before it began" });
  const [file = "", ...args] = command;
  const limit = AbortSignal.timeout(limitMs);
  return new Promise<ProgramAttempt>((resolve, reject) => {
    // Detached, it leads a process group of its own, which can be signalled as one.
    const child = spawn(file, args, { env, cwd: directory, detached: true });
    child.on("error", reject);
    const chunks: Buffer[] = [];
    let bytes = 0;
    let complaint = "";
    let stoppedBecause: string | undefined;
    let closed = false;

    const kill = () => closed || signalGroup(child.pid, "SIGKILL");
    const stop = () => {
      stoppedBecause ??= limit.aborted ? `stopped after ${limitMs / SECOND} s` : "stopped before it finished";
      signalGroup(child.pid, "SIGTERM");
      afterGrace(kill);
    };
    for (const source of [limit, signal]) source?.addEventListener("abort", stop);
    process.once("exit", kill);

    child.stdout.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MOST_OUTPUT_BYTES) chunks.push(chunk);
      else if (stopsAtFlood && !stoppedBecause) {
        stoppedBecause = "stopped after 1 MiB of output";
        stop();
      }
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint = (complaint + text).slice(-COMPLAINT_CHARACTERS);
    });
    // A program is free to end without reading its input.
    child.stdin.on("error", () => {}).end(input);

    // Something that it left running may hold the pipes open for ever.
    child.on("exit", () =>
      afterGrace(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }),
    );
    child.on("close", (status, killedBy) => {
      if (stoppedBecause) kill();
      closed = true;
      for (const source of [limit, signal]) source?.removeEventListener("abort", stop);
      process.off("exit", kill);
      const output = bytes > MOST_OUTPUT_BYTES ? undefined : new TextDecoder().decode(Buffer.concat(chunks));
      if (status === 0 && !stoppedBecause) return resolve({ status: "sent", output, complaint });
      const detail = stoppedBecause ?? (killedBy ? `ended by ${killedBy}` : `exit status ${status}`);
      resolve({ status: "unconfirmed", detail, output, complaint });
    });
  }).catch((error: NodeJS.ErrnoException) => notStarted(error.code));
}

/** The full path that a program's name stands for. A service has a shorter PATH than the shell that set it up. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, directory = "."): string | undefined {
  const folders = name.includes("/") ? [directory] : (env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}
