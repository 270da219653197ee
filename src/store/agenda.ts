import { compiledOnce, type Store } from "./store.ts";

/** The tables whose rows fall due, each with an index on (`owner`, `due_at`). */
const TIMED = ["care", "follow_ups", "noticings", "outbox", "rhythms"] as const;

/** When each part of the step next has work, or null for never. */
export type Agenda = Record<"inbox" | "backlog" | (typeof TIMED)[number], number | null>;

const selectAgenda = compiledOnce((db, { owner }) =>
  db.selectNoFrom([
    db
      .selectFrom("inbox")
      .select(({ fn }) => fn.min("at").as("at"))
      .where("owner", "=", owner)
      .as("inbox"),
    // The backlog is read once every source has given all that it has.
    db
      .selectFrom("syncs")
      .select(({ fn }) => fn.max("due_at").as("at"))
      .where("owner", "=", owner)
      .as("backlog"),
    ...TIMED.map((table) =>
      db
        .selectFrom(table)
        .select(({ fn }) => fn.min("due_at").as("at"))
        .where("owner", "=", owner)
        .where("due_at", "is not", null)
        .as(table),
    ),
  ]),
);

export const agendaOf = async (store: Store): Promise<Agenda> => (await selectAgenda(store, {}))[0] as Agenda;

export const soonest = (agenda: Agenda): number => Math.min(...Object.values(agenda).filter((at) => at !== null));
