import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

export const MICROS_A_DOLLAR = 1_000_000;

/** What is spent or reserved: in all, on a local day, or by one turn. */
export async function spentMicros(store: Store, { day, turn }: { day?: number; turn?: string } = {}): Promise<number> {
  let rows = rowsOf(store, "ledger");
  if (day !== undefined) rows = rows.where("day", "=", day);
  if (turn !== undefined) rows = rows.where("turn", "=", turn);
  return Number((await rows.select(({ fn }) => fn.sum("micros").as("sum")).executeTakeFirst())?.sum ?? 0);
}

/** What each call of these turns cost. Give at least one. */
export const callsIn = (store: Store, turns: string[]) =>
  rowsOf(store, "ledger").select(["turn", "micros"]).where("turn", "in", turns).execute();

type Reservation = { at: number; day: number; turn: string; reason: string; model: string; micros: number };

export async function addReservation({ db, owner }: Store, reservation: Reservation): Promise<number> {
  const row = { owner, ...reservation, settled: 0, input_tokens: 0, cached_tokens: 0, output_tokens: 0 } as const;
  return (await db.insertInto("ledger").values(row).returning("seq").executeTakeFirstOrThrow()).seq;
}

type Tokens = { inputTokens: number; cachedTokens: number; outputTokens: number };

export async function settle(store: Store, seq: number, micros: number, tokens: Tokens): Promise<void> {
  const { inputTokens: input_tokens, cachedTokens: cached_tokens, outputTokens: output_tokens } = tokens;
  await changing(store, "ledger")
    .set({ micros, settled: 1, input_tokens, cached_tokens, output_tokens })
    .where("seq", "=", seq)
    .execute();
}

/** The ledger from a local day on, summed by day, reason and model, newest day first. */
export async function spending(store: Store, sinceDay = Number.MIN_SAFE_INTEGER) {
  const rows = await rowsOf(store, "ledger")
    .select(["day", "reason", "model"])
    .select(({ fn }) => [
      fn.countAll().as("calls"),
      fn.sum("settled").as("settled"),
      fn.sum("micros").as("micros"),
      fn.sum("input_tokens").as("input"),
      fn.sum("cached_tokens").as("cached"),
      fn.sum("output_tokens").as("output"),
    ])
    .where("day", ">=", Math.max(sinceDay, -(2 ** 31)))
    .groupBy(["day", "reason", "model"])
    .orderBy("day", "desc")
    .orderBy("reason")
    .orderBy("model")
    .execute();
  return rows.map(({ day, reason, model, ...sums }) => ({
    day,
    reason,
    model,
    calls: Number(sums.calls),
    /** Counted at their worst case: they are under way, or their cost never came back. */
    unsettledCalls: Number(sums.calls) - Number(sums.settled),
    inputTokens: Number(sums.input),
    cachedTokens: Number(sums.cached),
    outputTokens: Number(sums.output),
    usd: Number(sums.micros) / MICROS_A_DOLLAR,
  }));
}
