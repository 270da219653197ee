import { existsSync, writeFileSync } from "node:fs";
import { describe, UsageError } from "../../events/errors.ts";
import type * as steer from "../../mind/waking/steer.ts";
import type { DriveStatus, History } from "../../mind/waking/views.ts";
import { readObject } from "../../settings/home.ts";
import { callDaemon } from "../client.ts";
import { oneLine } from "../terminal.ts";
import { historyPage, statusPage, when } from "./status-page.ts";

interface Flags {
  json?: boolean;
}

const currentStatus = () => callDaemon<DriveStatus>("GET", "/api/drives");

async function print<Answer>(answer: Answer, { json }: Flags, inWords: (answer: Answer) => Promise<string> | string) {
  console.log(json ? JSON.stringify(answer) : await inWords(answer));
}

export const status = async (flags: Flags) => print(await currentStatus(), flags, statusPage);

export async function history(signal: string | undefined, flags: Flags & { limit: number }): Promise<void> {
  const { drive_pressures, time_zone } = await currentStatus();
  const histories = await Promise.all(
    (signal === undefined ? Object.keys(drive_pressures) : [signal]).map((name) =>
      callDaemon<History>(
        "GET",
        `/api/drives/history?${new URLSearchParams({ signal: name, limit: `${flags.limit}` })}`,
      ),
    ),
  );
  const emissions = histories
    .flatMap(({ signal, emissions }) => emissions.map((emission) => ({ signal, ...emission })))
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .slice(0, flags.limit);
  await print(signal === undefined ? { emissions } : histories[0], flags, () => historyPage(emissions, time_zone));
}

const PART = /(\d+(?:\.\d+)?|\.\d+)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)\s*/g;

export function hoursIn(duration: string): number {
  const text = duration.trim().toLowerCase();
  if (text === "off" || text === "clear") return 0;
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  if (text === "" || text.replace(PART, "") !== "")
    throw new UsageError(
      `"${oneLine(duration, 40)}" is not a duration. Write it like 90m, 2h or 1d, or off to end it.`,
    );
  const hoursEach = (unit = "") => (unit.startsWith("d") ? 24 : unit.startsWith("h") ? 1 : 1 / 60);
  return [...text.matchAll(PART)].reduce((hours, [, count, unit]) => hours + Number(count) * hoursEach(unit), 0);
}

export async function quiet(duration: string, flags: Flags): Promise<void> {
  const answer = await callDaemon<Pick<DriveStatus, "quiet_until">>("POST", "/api/drives/quiet", {
    hours: hoursIn(duration),
  });
  await print(answer, flags, async ({ quiet_until }) =>
    quiet_until ? `Quiet until ${when(quiet_until, await currentStatus())}.` : "Quiet mode is off.",
  );
}

export async function boost(name: string, amount: number | undefined, flags: Flags): Promise<void> {
  type Boosted = Awaited<ReturnType<typeof steer.boost>>;
  const answer = await callDaemon<Boosted>("POST", "/api/drives/boost", { signal: name, amount });
  await print(answer, flags, async ({ signal, pressure, fired, next_firing }) => {
    if (fired) {
      const [last] = (await callDaemon<History>("GET", `/api/drives/history?signal=${signal}&limit=1`)).emissions;
      return last?.woke
        ? `${signal} fired, and a wake is on its way.`
        : `${signal} fired, and woke nobody. ${last?.reason}`;
    }
    const status = await currentStatus();
    const held = status.quiet_mode
      ? ", as quiet mode holds it"
      : status.talking_until
        ? ", as you are talking with the agent"
        : ", as it fired a short while ago";
    const next = next_firing
      ? ` It fires ${when(next_firing, status)}${pressure >= 1 ? held : ""}.`
      : pressure >= 1
        ? " It fires when the wake under way has ended."
        : "";
    return `${signal} is at ${pressure.toFixed(2)}.${next}`;
  });
}

const WAKE_IN_WORDS = {
  queued: 'A wake is on its way. "insula status" shows how it went.',
  "already-running": "A wake is under way already, so no second one was started.",
  "nobody-to-wake": 'There is nobody to wake. Add an agent with "insula connect", or set a model.',
};

export async function wake(about: string, flags: Flags): Promise<void> {
  const answer = await callDaemon<{ status: keyof typeof WAKE_IN_WORDS }>("POST", "/api/mind/wake", { about });
  await print(answer, flags, ({ status }) =>
    about && status === "already-running"
      ? "A wake is under way, so your words go with the next, as soon as it ends."
      : WAKE_IN_WORDS[status],
  );
}

export async function importDrives(file: string): Promise<void> {
  if (!existsSync(file)) throw new UsageError(`There is no file ${file}. Give the path of an interoception.json.`);
  const { skipped } = await callDaemon<{ skipped: string[] }>("PUT", "/api/drives/state", readObject(file));
  if (skipped.length > 0)
    console.error(`insula: left out ${oneLine(skipped.join(", "))}: there is no such drive here.`);
  console.log(`Imported ${file}.\n\n${statusPage(await currentStatus())}`);
}

export async function exportDrives(file: string | undefined): Promise<void> {
  const text = JSON.stringify(await callDaemon("GET", "/api/drives/state"), null, 2);
  if (file === undefined) return console.log(text);
  try {
    writeFileSync(file, `${text}\n`);
  } catch (cause) {
    throw new UsageError(`Cannot write ${file} (${describe(cause)}).`, { cause });
  }
}
