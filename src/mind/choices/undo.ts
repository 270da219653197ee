import { doseOf } from "../../door/today.ts";
import { Conflict } from "../../events/errors.ts";
import { utc } from "../../events/time.ts";
import { dosesSince } from "../../store/care.ts";
import { removeLesson, storedLessons } from "../../store/noticed/lessons.ts";
import { noticingRecord } from "../../store/noticed/noticings.ts";
import { worded } from "../../store/noticed/worded.ts";
import {
  type ChoiceRow,
  type ChoiceSnapshot,
  keepChoice,
  lastChoices,
  marksOn,
  restoreMarks,
  takeChoice,
} from "../../store/said/choices.ts";
import { wordWithId } from "../../store/said/words.ts";
import { takeBackLog } from "../care/care.ts";
import { lessonId } from "../learning/learning.ts";
import type { StoreContext } from "../moment.ts";

interface Standing extends ChoiceSnapshot {
  hasLesson: boolean;
  /** The dose that a late-dose push was about. */
  dose?: { care: string; slotAt: number; loggedAt?: number };
}

async function standing({ store }: StoreContext, id: string): Promise<Standing> {
  const word = await wordWithId(store, id);
  const dose = word && doseOf(word);
  const logs = dose ? await dosesSince(store, dose.slotAt) : [];
  const log = logs.find(({ care, slotAt }) => care === dose?.care && slotAt === dose.slotAt);
  return {
    ...(await marksOn(store, id)),
    hasLesson: (await storedLessons(store)).some((lesson) => lesson.id === lessonId("wrong_call", id)),
    dose: dose && { ...dose, loggedAt: log?.loggedAt },
  };
}

/** Does a deed, and keeps how things stood before it. One that changes nothing leaves the last one to be undone. */
export async function undoably(moment: StoreContext, made: Omit<ChoiceRow, "at" | "was">, deed: () => Promise<string>) {
  const was = JSON.stringify(await standing(moment, made.id));
  const answer = await deed();
  if (JSON.stringify(await standing(moment, made.id)) !== was)
    await keepChoice(moment.store, { ...made, at: moment.now, was });
  return answer;
}

const UNDONE: Record<ChoiceRow["choice"], string> = {
  done: "Undone. It is no longer marked done.",
  snooze: "Undone. That snooze is off.",
  wrong_call: "Undone. It is no longer a wrong call.",
  date: "Undone. It has its earlier date.",
};

/** Takes back the last choice on a noticing or a word, in words fit for a lock screen. Undefined for no such thing. */
export async function undo(moment: StoreContext, given: string): Promise<string | undefined> {
  const { store, now } = moment;
  const word = await wordWithId(store, given);
  const noticing = (await noticingRecord(store, word?.noticing ?? given))?.noticing.id;
  const id = noticing ?? word?.id;
  if (id === undefined) return undefined;
  const made = await takeChoice(store, id);
  if (!made) throw new Conflict("There is nothing to undo on that.");
  const [was, is]: [Standing, Standing] = [JSON.parse(made.was), await standing(moment, id)];
  await restoreMarks(store, made.choice === "wrong_call" ? was : { ...was, entries: [] }, now);
  if (made.choice === "wrong_call" && !was.hasLesson) await removeLesson(store, lessonId("wrong_call", id), now);
  // Only the log that this very choice made.
  if (made.choice !== "done" || was.dose?.loggedAt !== undefined || is.dose?.loggedAt !== made.at)
    return UNDONE[made.choice];
  await takeBackLog(moment, is.dose.care, is.dose.slotAt);
  return "Undone, and the dose is no longer logged.";
}

/** What can be undone, newest first. */
export async function undoable({ store, settings }: StoreContext, most: number) {
  const items = [];
  for (const { id, word, choice, at } of await lastChoices(store, most)) {
    const record = await noticingRecord(store, id);
    const [noticed] = await worded(store, record ? [record.noticing] : [], settings.zone);
    const text = noticed?.claim ?? (await wordWithId(store, id))?.text;
    if (text !== undefined) items.push({ id, word, choice, at: utc(at), text });
  }
  return items;
}

export type Undoable = Awaited<ReturnType<typeof undoable>>[number];
