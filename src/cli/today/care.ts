import { Temporal } from "temporal-polyfill";
import { UsageError } from "../../events/errors.ts";
import { dayOf, instantOf, SECOND, utc, wallTime } from "../../events/time.ts";
import { dateAndTime, shortDate } from "../../events/time-in-words.ts";
import type { Dose, ShownCare } from "../../mind/care/doses.ts";
import { parseDoseTimes, slotFor } from "../../mind/care/typed-times.ts";
import { callDaemon } from "../client.ts";
import { bold } from "../page.ts";
import { oneLine } from "../terminal.ts";
import { pick } from "./pick.ts";
import { doseLines, todayPage } from "./today.ts";

const careItems = async () => (await callDaemon<{ items: ShownCare[] }>("GET", "/api/care")).items;

const slotsIn = (typed: string[]): string[] =>
  parseDoseTimes(typed).map((time) => {
    const slot = slotFor(time);
    if (slot) return slot;
    throw new UsageError(
      `"${oneLine(time, 40)}" is not a time. Write it like 08:00 or 8pm, and put a name of several words in quotes.`,
    );
  });

/** The last second of that local day. */
function endOf(date: string | undefined, zone: string): string | null | undefined {
  if (date === undefined) return undefined;
  if (date.toLowerCase() === "never") return null;
  try {
    const { year, month, day } = Temporal.PlainDate.from(date);
    return utc(instantOf({ day: dayOf(year, month, day) + 1, minute: 0 }, zone) - SECOND);
  } catch (cause) {
    throw new UsageError(`--until is "${oneLine(date, 40)}", which is not a date. Write it like 2026-03-16.`, {
      cause,
    });
  }
}

const described = ({ title, slots, until }: ShownCare, zone: string) =>
  `${oneLine(title)}: daily at ${slots.join(", ")}${until ? `, through ${shortDate(wallTime(Date.parse(until), zone).day)}` : ""}`;

async function pathOf(typed: string): Promise<string> {
  const plain = (text: string) => text.toLowerCase().replaceAll("’", "'").trim();
  const { id } = pick(
    await careItems(),
    typed,
    "insula care",
    ({ id, title }) => id === typed || plain(title) === plain(typed),
    ({ title }) => plain(title).includes(plain(typed)),
  );
  return `/api/care/${encodeURIComponent(id)}`;
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const [items, page] = await Promise.all([careItems(), todayPage()]);
  if (json) return console.log(JSON.stringify({ items, doses: page.doses }));
  if (items.length === 0)
    return console.log('No dose is watched. Add one like: insula care add "Miso\'s insulin" 08:00 20:00');
  const doses = page.doses.length > 0 ? ["", bold("Today"), ...doseLines(page)] : [];
  console.log([...items.map((item) => described(item, page.timeZone)), ...doses].join("\n"));
}

export async function add(title: string, times: string[], { until }: { until?: string }): Promise<void> {
  const slots = slotsIn(times);
  const { timeZone } = await todayPage();
  const item = await callDaemon<ShownCare>("POST", "/api/care", { title, slots, until: endOf(until, timeZone) });
  console.log(`${described(item, timeZone)} (${timeZone}). A dose left unlogged for 45 minutes pushes once.`);
}

export async function change(typed: string, times: string[], { name, until }: { name?: string; until?: string }) {
  if (times.length === 0 && name === undefined && until === undefined)
    throw new UsageError("Say what to change: new times, --name or --until.");
  const { timeZone } = await todayPage();
  const changes = { title: name, slots: times.length > 0 ? slotsIn(times) : undefined, until: endOf(until, timeZone) };
  console.log(`${described(await callDaemon("PATCH", await pathOf(typed), changes), timeZone)}.`);
}

export async function log(
  typed: string,
  { slot, ...how }: { slot?: string; skipped?: boolean; correcting?: boolean },
): Promise<void> {
  const body = { slot: slot && slotsIn([slot])[0], ...how };
  const dose = await callDaemon<Dose & { again: boolean }>("POST", `${await pathOf(typed)}/doses`, body);
  const { timeZone } = await todayPage();
  const when = (at: string | null) => dateAndTime(Date.parse(at ?? ""), timeZone);
  const fate = dose.again ? `was ${dose.state} already, on ${when(dose.loggedAt)}` : `is ${dose.state}`;
  console.log(`${oneLine(dose.title)}: the dose of ${when(dose.at)} ${fate}.`);
}

export async function undo(typed: string, { slot }: { slot?: string }): Promise<void> {
  const dose = await callDaemon<Dose>("POST", `${await pathOf(typed)}/doses/undo`, {
    slot: slot && slotsIn([slot])[0],
  });
  const when = dateAndTime(Date.parse(dose.at), (await todayPage()).timeZone);
  console.log(`${oneLine(dose.title)}: the dose of ${when} is no longer logged.`);
}

export async function stop(typed: string): Promise<void> {
  console.log(`${oneLine((await callDaemon<ShownCare>("DELETE", await pathOf(typed))).title)} is no longer watched.`);
}
