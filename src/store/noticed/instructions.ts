import type { Selectable } from "kysely";
import type { Rule } from "../../gate/instructions/rule.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { type NoticingRecord, recordFrom, UNTIL_RELEASED } from "./noticings.ts";

/** What the owner said, and the rules that it gave. One that was refused has none. */
export interface Instruction {
  id: string;
  at: number;
  text: string;
  rules: Rule[];
  /** What Insula said to it. Null until one that was stored as words alone has been read. */
  answer: string | null;
  /** Its reminders have been kept up to this instant, by this zone's clock. */
  keptAt: number;
  zone: string | null;
  /** When its next reminder falls. */
  dueAt: number | null;
  /** When it has nothing more to do. */
  endsAt: number;
}

const instructionFrom = (row: Selectable<Tables["instructions"]>): Instruction => ({
  id: row.id,
  at: row.at,
  text: row.text,
  rules: JSON.parse(row.rules ?? "[]"),
  answer: row.answer,
  keptAt: row.kept_at ?? row.at,
  zone: row.zone,
  dueAt: row.due_at,
  endsAt: row.ends_at,
});

export async function saveInstruction({ db, owner }: Store, instruction: Instruction): Promise<void> {
  const { id, at, text, rules, answer, zone, keptAt, dueAt, endsAt } = instruction;
  const ends_at = Math.min(endsAt, Number.MAX_SAFE_INTEGER);
  const row = { at, text, rules: JSON.stringify(rules), answer, zone, kept_at: keptAt, due_at: dueAt, ends_at };
  await db
    .insertInto("instructions")
    .values({ owner, id, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(row))
    .execute();
}

const ofOwner = (db: Store["db"], owner: string) =>
  db.selectFrom("instructions").selectAll().where("owner", "=", owner);

const selectStanding = compiledOnce((db, { owner, now }: { owner: string; now: number }) =>
  ofOwner(db, owner).where("ends_at", ">", now).orderBy("at").orderBy("id"),
);

/** Oldest first. With no `now`, those that have ended too. */
export const standingInstructions = async (store: Store, now = Number.MIN_SAFE_INTEGER): Promise<Instruction[]> =>
  (await selectStanding(store, { now })).map(instructionFrom);

export const standingRules = async (store: Store, now: number): Promise<Rule[]> =>
  (await standingInstructions(store, now)).flatMap(({ rules }) => rules);

export const instructionWithId = async ({ db, owner }: Store, id: string): Promise<Instruction | undefined> =>
  (await ofOwner(db, owner).where("id", "=", id).execute()).map(instructionFrom)[0];

export const dueInstructions = async ({ db, owner }: Store, now: number): Promise<Instruction[]> =>
  (await ofOwner(db, owner).where("due_at", "<=", now).orderBy("at").orderBy("id").execute()).map(instructionFrom);

const selectAstray = compiledOnce((db, { owner, zone, latest }: { owner: string; zone: string; latest: number }) =>
  ofOwner(db, owner)
    .where("due_at", "is not", null)
    .where((row) => row("zone", "!=", zone).or("kept_at", ">", latest)),
);

/** Those whose reminders were timed by another zone, or by a clock that read later than `latest`. */
export const instructionsAstray = async (store: Store, zone: string, latest: number): Promise<Instruction[]> =>
  (await selectAstray(store, { zone, latest })).map(instructionFrom);

export async function removeInstruction(store: Store, id: string): Promise<void> {
  await removing(store, "instructions").where("id", "=", id).execute();
}

/** The open reminders that an instruction set, and the replies that it waits for. They have its id as their thread. */
export async function openedBy(store: Store, id: string): Promise<NoticingRecord[]> {
  const rows = rowsOf(store, "noticings").selectAll().where("thread", "=", id).where("open_until", "is not", null);
  return (await rows.execute()).map(recordFrom).filter(({ noticing }) => noticing.asked);
}

/** Puts before the gate again what it holds, and what a rule has silenced since `since`. */
export async function reconsider(store: Store, since: number, now: number): Promise<void> {
  const silenced = rowsOf(store, "decisions")
    .select("noticing")
    .where("rule", "=", "instructed")
    .where("at", ">=", since);
  const due = changing(store, "noticings").set({ due_at: now });
  await due.where("due_at", ">", now).where("due_at", "<", UNTIL_RELEASED).execute();
  await due.where("due_at", "is", null).where("id", "in", silenced).execute();
}
