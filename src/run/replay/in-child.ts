import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { UsageError } from "../../events/errors.ts";
import { MINUTE, utc } from "../../events/time.ts";
import { shipped } from "../shipped.ts";
import type { reportOf } from "./replayed.ts";

const LONGEST_MS = 10 * MINUTE;
const MOST_OUTPUT_BYTES = 256 * 1024 * 1024;

export interface Export {
  /** A chat's export is known by its file's name. */
  name: string;
  bytes: AsyncIterable<Uint8Array>;
  zone: string;
  /** Guessed when there is none. */
  owner: readonly string[];
  from?: number;
  until?: number;
}

interface Failure {
  code?: unknown;
  killed?: boolean;
  stderr?: string;
}

function explained(error: Failure): unknown {
  const lastLine = error.stderr?.trim().split("\n").at(-1) ?? "";
  if (error.code === 2) return new UsageError(lastLine.replace(/^insula: /, ""));
  const gaveUp = error.killed || error.code === "ABORT_ERR" || error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER";
  if (gaveUp) return new UsageError('The replay was too long for the app. Run "insula replay" on that file.');
  // The error's own message quotes the command and all that it wrote.
  return new Error(`The replay's process ended with ${error.code}.`);
}

export interface ReplayContext {
  signal: AbortSignal;
  extractorFolder?: string;
}

/**
 * Replays an export, or else the example week, in a process of its own, so that the daemon neither stalls nor grows.
 * That process has an empty home and no setting but the extractor's, and so no language model. The file is gone when
 * this returns.
 */
export async function replayInChild(given: Export | undefined, { signal, extractorFolder }: ReplayContext) {
  const folder = await mkdtemp(join(tmpdir(), "insula-replay-"));
  try {
    let command = ["demo", "--json", "--explain"];
    if (given) {
      const file = given.name.replace(/[/\\:\p{Cc}]|^\.+/gu, "_");
      await writeFile(join(folder, file), given.bytes, { mode: 0o600 });
      const owner = given.owner.map((who) => `--owner=${who}`);
      const span = (["from", "until"] as const).flatMap((end) => (given[end] ? `--${end}=${utc(given[end])}` : []));
      command = ["replay", "--explain", "--json", `--tz=${given.zone}`, ...owner, ...span, "--", file];
    }
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [shipped("dist/cli.js"), ...command], {
      cwd: folder,
      env: { INSULA_HOME: join(folder, ".home"), INSULA_EXTRACTOR_FOLDER: extractorFolder },
      signal,
      timeout: LONGEST_MS,
      maxBuffer: MOST_OUTPUT_BYTES,
    }).catch((error) => Promise.reject(explained(error)));
    return { report: JSON.parse(stdout) as ReturnType<typeof reportOf>, warnings: stderr.split("\n").filter(Boolean) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
