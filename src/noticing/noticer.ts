import type { CalendarEntry } from "../events/event.ts";
import type { Fact, Findings, Talk, Task } from "./facts.ts";
import { plansAfter, plansAfterEntry } from "./plans/keeping.ts";
import type { Life, Reading } from "./reading/reading.ts";
import { inContext, talkAfter, talkId } from "./reading/talk.ts";
import { remarkOn } from "./remarks.ts";
import { secretIn } from "./secrets/noticing.ts";
import { closedBy } from "./tasks/closing.ts";
import { visitIn } from "./tasks/home.ts";
import { retimedBy, taskFor } from "./tasks/opening.ts";
import { promiseIn, requestIn } from "./tasks/requests.ts";
import { tripIn } from "./tasks/trips.ts";

export { readMessage } from "./reading/reading.ts";

/** A message opens one task at most. Being somewhere comes before doing something. */
function tasksAfter(reading: Reading, open: readonly Fact[], talk: Talk | undefined, zone: string): Task[] {
  const tasks = open.filter((fact) => fact.type === "task");
  const found =
    reading.sender === "owner" ? promiseIn(reading) : (tripIn(reading, zone) ?? visitIn(reading) ?? requestIn(reading));
  const retimed = found?.when || reading.sender === "owner" ? undefined : retimedBy(reading, tasks);
  const task = retimed ?? (found && taskFor(found, reading, open, talk));
  return [...closedBy(reading, tasks, talk).filter(({ id }) => id !== task?.id), ...(task ? [task] : [])];
}

const noticingsOf = (facts: Fact[]) => facts.flatMap((fact) => ("noticing" in fact ? fact.noticing : []));

/** Sets a message beside the open facts and the calendar. Pure: the caller keeps what comes back. */
export function noticeMessage(
  alone: Reading,
  open: readonly Fact[],
  calendar: readonly CalendarEntry[],
  { zone }: Life,
): Findings {
  const id = talkId(alone.place);
  const talk = open.find((fact): fact is Talk => fact.id === id);
  const reading = inContext(alone, talk);

  const facts: Fact[] = [];
  if (reading.sentences.length > 0 || reading.sender === "owner") {
    const tasks = tasksAfter(reading, open, talk, zone);
    // A trip that moved is told as travel, and not again as a conflict with the calendar.
    const isTrip = tasks.some(({ noticing }) => noticing.kind === "travel" && noticing.changed && !noticing.settled);
    facts.push(...tasks, ...(isTrip ? [] : plansAfter(reading, open, calendar, talk, zone)));
  }
  if (reading.sender !== "service" && !reading.message.bulk) facts.push(talkAfter(reading, talk));
  const noticings = [...noticingsOf(facts), ...[secretIn(reading) ?? []].flat()];
  return { facts, noticings, remark: remarkOn(reading, facts, noticings) };
}

/** A calendar entry can be a conflict's second source, and never a noticing on its own. */
export function noticeEntry(entry: CalendarEntry, open: readonly Fact[], { zone }: Life): Omit<Findings, "remark"> {
  const facts = plansAfterEntry(entry, open, zone);
  return { facts, noticings: noticingsOf(facts) };
}
