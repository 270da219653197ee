import { UsageError } from "../events/errors.ts";
import { stableId } from "../events/stable-id.ts";
import { SECOND } from "../events/time.ts";
import type { Listener } from "../mind/edges/listener.ts";
import { jsonIn, tryHttp } from "../wire/http.ts";
import { runProgram } from "../wire/program.ts";
import { type Io, stoppable } from "./io.ts";

interface SensorSettings {
  command?: readonly string[];
  url?: string;
  /** Sent as a bearer token. */
  token?: string;
  /** Where the number is in a JSON answer, as `queue.waiting`. */
  field?: string;
  /** The number is a running total, and the reading is how much it has grown. */
  total?: boolean;
  everySeconds: number;
}

const LIMIT_MS = 20 * SECOND;
const NUMBER = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*(%)?$/i;

export const fieldOf = (data: unknown, path: string): unknown =>
  path.split(".").reduce((at, key) => (Object.hasOwn(Object(at), key) ? Object(at)[key] : undefined), data);

function numberOf(found: unknown): number | undefined {
  if (Array.isArray(found)) return found.length;
  const [text, , , percent] = (typeof found !== "object" && NUMBER.exec(String(found).trim())) || [];
  return text === undefined ? undefined : Number.parseFloat(text) / (percent ? 100 : 1);
}

/** A number, a percentage, or JSON that holds one. A list counts as its length. The answer is never quoted. */
function valueIn(answer: string | undefined, field: string | undefined): number {
  if (answer === undefined) throw new UsageError("its answer broke off, or is over 1 MiB");
  const data = jsonIn(answer);
  const value = field ? numberOf(fieldOf(data, field)) : (numberOf(data ?? answer) ?? numberOf(fieldOf(data, "value")));
  if (value !== undefined) return value;
  if (field) throw new UsageError(`its answer has no number of 0 or more at "${field}"`);
  const remedy = data && typeof data === "object" ? "; set its field to say where the number is" : "";
  throw new UsageError(`its answer is ${answer.trim() ? "not one number of 0 or more" : "empty"}${remedy}`);
}

async function ask({ command, url = "", token }: SensorSettings, io: Io, signal: AbortSignal) {
  if (!command) {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    return tryHttp(io, { url, headers, limitMs: LIMIT_MS, signal });
  }
  const { output, complaint, ...attempt } = await runProgram({ command, env: io.env, limitMs: LIMIT_MS, signal });
  // `grep -c` and `pgrep -c` print 0 and exit with 1 when they find nothing.
  const foundNothing =
    output?.trim() === "0" && !complaint && "detail" in attempt && attempt.detail === "exit status 1";
  return attempt.status === "sent" || foundNothing ? { status: "sent" as const, body: output } : attempt;
}

/** A total that fell was reset, so all of it is new. */
const growth = (total: number, before: unknown): number =>
  typeof before !== "number" ? 0 : total < before ? total : total - before;

/** A command or an address that gives one sensor's value. */
export function polledSensor(sensor: string, settings: SensorSettings, io: Io): Listener {
  const { field, total, everySeconds } = settings;
  return {
    name: `${sensor} sensor`,
    fingerprint: stableId(JSON.stringify(settings)),
    everyMs: everySeconds * SECOND,
    limitMs: LIMIT_MS,
    async poll({ cursor, now, signal }) {
      const attempt = await ask(settings, io, stoppable(io, signal));
      if (attempt.status !== "sent") return { ...attempt, status: "failed" };
      const read = valueIn(attempt.body, field);
      const value = total ? growth(read, cursor) : read;
      return { status: "heard", events: [{ type: "reading", at: now, sensor, value }], cursor: read };
    },
  };
}
