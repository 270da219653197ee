import type { CalendarEntry } from "../../events/event.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { conflictWithEntry, isSaidAlready, type Rival, settledByEntry } from "../../noticing/plans/conflicts.ts";
import { nearestTo } from "../../noticing/plans/neighbours.ts";
import { entryAsStated } from "../../noticing/plans/plan.ts";
import { noticingsCiting } from "../../store/noticed/noticings.ts";
import type { Timeliness } from "../../store/tables.ts";
import { plansAround } from "./plans.ts";
import { type Commit, type ExtractingContext, saveAll } from "./saving.ts";
import { entryAsSide } from "./sides.ts";

/** A calendar entry opens nothing by itself. It may contradict a message, or show that the owner has put one right. */
export async function noticeEntry(mind: ExtractingContext, entry: CalendarEntry, heard: Timeliness): Promise<Commit> {
  const { store, settings, extractor } = mind;
  const said = entryAsStated(entry, settings.zone);
  const holds = !entry.cancelled && !entry.free && !entry.todo;
  const side = entryAsSide(entry, settings.owner);
  const rivals: Rival[] = [];
  const around = holds ? await plansAround(mind, said.plan, entry.at) : [];
  for (const one of nearestTo({ ...said, words: `${entry.title} ${entry.location ?? ""}` }, around))
    rivals.push({ ...one, relations: await extractor.compare(side, one.side) });

  const known = new Map<string, Noticing>();
  for (const { source } of [said, ...rivals])
    for (const noticing of await noticingsCiting(store, source)) known.set(noticing.id, noticing);
  const before = [...known.values()];
  const noticings = before.flatMap((noticing) => settledByEntry(noticing, said, holds, rivals) ?? []);
  const conflict = conflictWithEntry(said, rivals);
  if (conflict && !isSaidAlready(conflict, before)) noticings.push(conflict);
  return (moment) => saveAll(moment, noticings, before, heard);
}
