import { runInNewContext } from "node:vm";
import { UsageError } from "../events/errors.ts";
import { stableId } from "../events/stable-id.ts";
import { SECOND } from "../events/time.ts";
import type { Listener } from "../mind/edges/listener.ts";
import { cleaned, clipped } from "../mind/quoting.ts";
import { tryHttp } from "../wire/http.ts";
import { runProgram } from "../wire/program.ts";
import { type Io, stoppable } from "./io.ts";

interface CheckSettings {
  command?: readonly string[];
  url?: string;
  /** Sent as a bearer token. */
  token?: string;
  when: "fails" | "matches" | "changes";
  /** A regular expression, tried on each line, in any case. */
  match?: string;
  everySeconds: number;
}

interface Answer {
  output: string;
  /** The exit status, the HTTP status, or why there was no connection. */
  failure?: string;
  complaint?: string;
}

const LIMIT_MS = 20 * SECOND;
const MATCH_LIMIT_MS = SECOND;
const SHOWN_CHARACTERS = 2000;
const FLOODED = "its output broke off, or is over 1 MiB";

async function fromAddress({ url = "", token }: CheckSettings, io: Io, signal: AbortSignal): Promise<Answer> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const attempt = await tryHttp(io, { url, headers, limitMs: LIMIT_MS, signal, readsComplaint: true });
  if (attempt.status === "sent") {
    if (attempt.body === undefined) throw new UsageError(FLOODED);
    return { output: attempt.body };
  }
  if (attempt.location) throw new UsageError("it redirects; give the address that it ends at");
  if (signal.aborted || (attempt.status === "refused" && !attempt.code)) throw new UsageError(attempt.detail);
  return { output: "", failure: attempt.detail, complaint: attempt.complaint };
}

async function fromCommand(command: readonly string[], { env }: Io, signal: AbortSignal): Promise<Answer> {
  const ran = await runProgram({ command, env, limitMs: LIMIT_MS, signal, stopsAtFlood: true });
  const { output, complaint } = ran;
  if (ran.status === "not-sent" || (ran.status !== "sent" && signal.aborted)) throw new UsageError(ran.detail);
  if (output === undefined) throw new UsageError(FLOODED);
  if (ran.status === "sent") return { output };
  // A shell's answer for a program that is not there, or may not be run.
  if (/^exit status 12[67]$/.test(ran.detail)) throw new UsageError(`${ran.detail}: a program in it cannot be run`);
  return { output, failure: ran.detail, complaint };
}

/** A pattern can take exponential time, which would stop the whole daemon. */
function matchingLines(output: string, match: string): string {
  const given = { lines: output.split(/\r?\n/), pattern: new RegExp(match, "i") };
  try {
    return runInNewContext("lines.filter((line) => pattern.test(line)).join('\\n')", given, {
      timeout: MATCH_LIMIT_MS,
    });
  } catch (cause) {
    throw new UsageError("its match took over a second; write a simpler pattern", { cause });
  }
}

/** What the check looks for, as it stands now. Empty when it is not there. */
function findingIn({ output, failure, complaint }: Answer, { when, match = "" }: CheckSettings): string {
  if (when === "fails") return failure ? [failure, output.trim(), complaint?.trim()].filter(Boolean).join("\n") : "";
  // `grep` and `diff` exit with 1 as an answer. Any other failure gives no answer to compare.
  if (failure && (failure !== "exit status 1" || complaint)) throw new UsageError(failure);
  return when === "matches" ? matchingLines(output, match) : output.trim() || "(no output)";
}

/** Both ends, since a log's news is at its end and a page's at its start. Secrets are hidden before the last cut. */
function shown(finding: string): string {
  const ends =
    finding.length > 4 * SHOWN_CHARACTERS
      ? [finding.slice(0, 2 * SHOWN_CHARACTERS), finding.slice(-2 * SHOWN_CHARACTERS)]
      : [finding];
  const text = ends.map(cleaned).join("\n");
  const half = SHOWN_CHARACTERS / 2;
  return text.length <= SHOWN_CHARACTERS ? text : `${clipped(text, half)}\n…${text.slice(-half)}`;
}

/** A command or an address that raises its own drive's alarm. The same finding twice in a row raises it once. */
export const polledCheck = (name: string, settings: CheckSettings, io: Io): Listener => ({
  name: `${name} check`,
  fingerprint: stableId(JSON.stringify([settings.command, settings.url, settings.when, settings.match])),
  login: stableId(settings.token ?? ""),
  everyMs: settings.everySeconds * SECOND,
  limitMs: LIMIT_MS,
  async poll({ cursor, now, signal }) {
    const stop = stoppable(io, signal);
    const answer = await (settings.command ? fromCommand(settings.command, io, stop) : fromAddress(settings, io, stop));
    const finding = findingIn(answer, settings);
    const digest = stableId(finding);
    const isNews = finding !== "" && digest !== cursor && (cursor !== undefined || settings.when !== "changes");
    return {
      status: "heard",
      events: isNews ? [{ type: "reading", at: now, sensor: name, value: 1, text: shown(finding) }] : [],
      cursor: digest,
    };
  },
});
