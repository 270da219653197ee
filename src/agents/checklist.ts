import { readFile, stat } from "node:fs/promises";
import { UsageError } from "../events/errors.ts";
import { stableId } from "../events/stable-id.ts";
import { MINUTE } from "../events/time.ts";
import type { Listener } from "../mind/edges/listener.ts";
import { CHECKLIST } from "../mind/sense.ts";
import { jsonIn } from "../wire/http.ts";
import { runProgram } from "../wire/program.ts";
import { type Io, stoppable } from "./io.ts";
import { fieldOf } from "./sensor.ts";

/** A file's path, or a command that prints it, in JSON at `field` if there is one. */
type ChecklistSource = string | { command: readonly string[]; field?: string };

// It goes into every wake's prompt.
const MOST_CHARACTERS = 16_000;
const TOO_LONG = `it is over ${MOST_CHARACTERS} characters, and every wake would carry it: shorten it`;

async function fromFile(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new UsageError(`there is no file ${path}`);
  if (stats.size > 4 * MOST_CHARACTERS) throw new UsageError(TOO_LONG);
  const bytes = await readFile(path);
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
  if (/[\0\uFFFD]/.test(text)) throw new UsageError("it is not Unicode text: save it as UTF-8");
  return text;
}

export async function readChecklist(source: ChecklistSource, io: Io, signal?: AbortSignal): Promise<string> {
  const text = typeof source === "string" ? await fromFile(source) : await fromCommand(source, io, signal);
  if (text.length > MOST_CHARACTERS) throw new UsageError(TOO_LONG);
  return text;
}

async function fromCommand({ command, field }: Exclude<ChecklistSource, string>, { env }: Io, signal?: AbortSignal) {
  const ran = await runProgram({ command, env, limitMs: MINUTE, signal, stopsAtFlood: true });
  if (ran.status !== "sent" || ran.output === undefined) throw new UsageError("detail" in ran ? ran.detail : TOO_LONG);
  if (!field) return ran.output.replaceAll("\0", "");
  const data = jsonIn(ran.output);
  const text = data === undefined ? undefined : (fieldOf(data, field) ?? "");
  if (typeof text !== "string") throw new UsageError(`its answer has no text at "${field}"`);
  return text.replaceAll("\0", "");
}

/** While it cannot be read, the last good one stands. */
export const polledChecklist = (source: ChecklistSource, io: Io): Listener => ({
  name: CHECKLIST,
  fingerprint: stableId(JSON.stringify(source)),
  everyMs: typeof source === "string" ? MINUTE : 5 * MINUTE,
  longestBackOffMs: typeof source === "string" ? MINUTE : undefined,
  limitMs: MINUTE,
  async poll({ signal }) {
    const checklist = await readChecklist(source, io, stoppable(io, signal));
    return { status: "heard", events: [], checklist, cursor: checklist };
  },
});
