import { sql } from "kysely";
import type pg from "pg";
import { explainPostgresError } from "../engines/postgres.ts";
import type { FleetDatabase } from "./tables.ts";

// A notification holds under 8,000 bytes.
const PIECE = /.{1,7000}/g;

/** Tells every process that is listening now. Nothing is kept for one that is not. */
export async function broadcast(db: FleetDatabase, news: unknown): Promise<void> {
  const pieces = Buffer.from(JSON.stringify(news)).toString("base64").match(PIECE) ?? [];
  // One transaction's notifications arrive together and in order, but two that are alike would arrive as one.
  const numbered = pieces.map((piece, index) => `${pieces.length - index - 1} ${piece}`);
  await sql`select pg_notify('insula', piece) from unnest(${numbered}::text[]) as piece`.execute(db);
}

/** Listens on a connection of its own, until that breaks or `signal` aborts. `listening` is called once it does. */
export async function hearBroadcasts(
  pool: pg.Pool,
  on: { listening(): void; news(news: unknown): void },
  signal: AbortSignal,
): Promise<void> {
  let client: pg.PoolClient | undefined;
  let hangUp = () => {};
  let text = "";
  try {
    client = await pool.connect();
    const ended = new Promise<void>((resolve) => {
      hangUp = resolve;
    });
    client.on("error", hangUp).on("end", hangUp);
    signal.addEventListener("abort", hangUp);
    client.on("notification", ({ payload = "" }) => {
      const [left, piece] = payload.split(" ");
      text += piece;
      if (left !== "0") return;
      const json = Buffer.from(text, "base64").toString();
      text = "";
      on.news(JSON.parse(json));
    });
    await client.query("listen insula");
    on.listening();
    if (!signal.aborted) await ended;
  } catch (error) {
    throw explainPostgresError(error);
  } finally {
    signal.removeEventListener("abort", hangUp);
    client?.release(true);
  }
}
