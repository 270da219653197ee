import type { Noticing } from "../../noticing/noticing.ts";
import { MICROS_A_DOLLAR } from "../mind/ledger.ts";
import { rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

/** A row's place in a list that runs newest first. A time alone cannot page through rows that share one. */
export interface Bookmark {
  at: number;
  id: string;
}

/** Noticings that were never told, newest first, each with its decisions in order. */
export async function untoldNoticings({ db, owner }: Store, most: number, before?: Bookmark) {
  const untold = db
    .selectFrom("noticings")
    .select(["id", "at", "noticing"])
    .where("owner", "=", owner)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("words")
            .select("words.id")
            .where("words.owner", "=", owner)
            .whereRef("words.noticing", "=", "noticings.id"),
        ),
      ),
    );
  const earlier = before
    ? untold.where("at", "<=", before.at).where((eb) => eb("at", "<", before.at).or("id", ">", before.id))
    : untold;
  const rows = await earlier.orderBy("at", "desc").orderBy("id").limit(most).execute();
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const decisions = await db
    .selectFrom("decisions")
    .select(["noticing", "at", "action", "rule", "reason"])
    .where("owner", "=", owner)
    .where("noticing", "in", ids)
    .orderBy("seq")
    .execute();
  return rows.map(({ id, at, noticing }) => ({
    ...(JSON.parse(noticing) as Noticing),
    at,
    decisions: decisions.filter((decision) => decision.noticing === id),
  }));
}

/** How many messages of a span the noticer made each remark on, the commonest first. Null counts those it never read. */
export async function remarksBetween({ db, owner }: Store, since: number, until: number) {
  const rows = await db
    .selectFrom("messages")
    .select(({ fn }) => ["remark", fn.countAll().as("count")])
    .where("owner", "=", owner)
    .where("at", ">", since)
    .where("at", "<=", until)
    .groupBy("remark")
    .orderBy("count", "desc")
    .orderBy("remark")
    .execute();
  return rows.map(({ remark, count }) => ({ remark, count: Number(count) }));
}

export const hasMessages = async ({ db, owner }: Store): Promise<boolean> =>
  (await db.selectFrom("messages").select("seq").where("owner", "=", owner).limit(1).execute()).length > 0;

/** Whether the owner has given Insula anything at all. */
export async function holdsAnything(store: Store): Promise<boolean> {
  for (const table of ["messages", "calendar", "instructions", "care", "memories", "conversation", "pages"] as const)
    if (await rowsOf(store, table).select("owner").limit(1).executeTakeFirst()) return true;
  return false;
}

export const agentsWakesSince = (store: Store, since: number) =>
  rowsOf(store, "outbox")
    .select(["at", "status", "detail", "payload"])
    .where("kind", "=", "wake")
    .where("at", ">=", since)
    .execute();

/** The turns that Insula woke for, each with what it cost. Answering someone is no wake. */
export async function ownWakesSince({ db, owner }: Store, since: number, until: number) {
  const rows = await db
    .selectFrom("turns")
    .leftJoin("ledger", (join) => join.onRef("ledger.owner", "=", "turns.owner").onRef("ledger.turn", "=", "turns.id"))
    .select(({ fn }) => ["starts_at as at", "state as status", "detail", "brief", fn.sum("micros").as("micros")])
    .where("turns.owner", "=", owner)
    .where("starts_at", ">=", since)
    .where("starts_at", "<=", until)
    .where("state", "!=", "dropped")
    .where("turns.reason", "not in", ["ping", "conversation"])
    .groupBy(["turns.id", "starts_at", "state", "detail", "brief"])
    .orderBy("starts_at")
    .execute();
  return rows.map(({ micros, ...turn }) => ({ ...turn, usd: Number(micros) / MICROS_A_DOLLAR }));
}

/** As far back as the drives' record goes. */
export async function firstSignalAt(store: Store): Promise<number | undefined> {
  return (await rowsOf(store, "signals").select("at").orderBy("at").limit(1).executeTakeFirst())?.at;
}

export async function signalsSince({ db, owner }: Store, since: number) {
  const signals = db.selectFrom("signals").select(["at", "signal", "woke"]).where("owner", "=", owner);
  const rows = await signals.where("at", ">=", since).orderBy("at").execute();
  return rows.map((row) => ({ ...row, woke: row.woke === 1 }));
}
