import { compiledOnce, type Store } from "./store.ts";
import type { Stage } from "./tables.ts";

/** The tables whose rows fall due, each with an index on (`owner`, `due_at`). */
const TIMED = ["care", "follow_ups", "instructions", "noticings", "outbox", "rhythms"] as const;

/** When each part of the step next has work, or null for never. */
export type DueTimes = Record<"inbox" | (typeof TIMED)[number], number | null>;

export interface Agenda extends DueTimes {
  /** The times of the oldest events that wait for the extractor. */
  extract: number | null;
  backlog: number | null;
  /** When every source that is catching up will have given all that it has. */
  syncs: number | null;
  extractorRestsUntil: number | null;
}

const selectAgenda = compiledOnce((db, { owner }) => {
  const oldest = (stage: Stage) =>
    db
      .selectFrom("inbox")
      .select(({ fn }) => fn.min("at").as("at"))
      .where("owner", "=", owner)
      .where("stage", "=", stage);
  return db.selectNoFrom([
    oldest("new").as("inbox"),
    oldest("extract").as("extract"),
    oldest("backlog").as("backlog"),
    db
      .selectFrom("syncs")
      .select(({ fn }) => fn.max("due_at").as("at"))
      .where("owner", "=", owner)
      .as("syncs"),
    db.selectFrom("minds").select("extractor_rests_until").where("owner", "=", owner).as("extractorRestsUntil"),
    ...TIMED.map((table) =>
      db
        .selectFrom(table)
        .select(({ fn }) => fn.min("due_at").as("at"))
        .where("owner", "=", owner)
        .where("due_at", "is not", null)
        .as(table),
    ),
  ]);
});

export const agendaOf = async (store: Store): Promise<Agenda> => (await selectAgenda(store, {}))[0] as Agenda;

export const soonest = (duties: DueTimes): number =>
  Math.min(...[duties.inbox, ...TIMED.map((table) => duties[table])].filter((at) => at !== null));
