import { sql } from "kysely";
import type { Store } from "../store.ts";

/** Where Insula may have copied a memory, as plain text or as a string inside JSON. */
const COPIES = [
  ["conversation", "text"],
  ["deeds", "text"],
  ["journal", "why_looked"],
  ["journal", "what_noticed"],
  ["journal", "why"],
  ["offers", "text"],
  ["offers", "result"],
  ["pages", "text"],
  ["words", "text"],
  ["offers", "input", "json"],
  ["outbox", "payload", "json"],
  ["turns", "brief", "json"],
] as const;

// What code reads from that JSON, and must find as it left it.
const NOT_PROSE = new Set(["action", "kind", "origin", "reason", "source", "thread", "wake"]);

/** Rewrites each text that Insula itself has written or kept. */
export async function rewriteOwnTexts({ db, owner }: Store, inText: (text: string) => string): Promise<void> {
  const inJson = (json: string) =>
    JSON.stringify(JSON.parse(json), (key, value) =>
      typeof value === "string" && !NOT_PROSE.has(key) ? inText(value) : value,
    );
  for (const [name, field, form] of COPIES) {
    const [table, column] = [sql.table(name), sql.ref(field)];
    // A late dose's note names its medicine, which is no copy of a memory.
    const ours = name === "words" ? sql`owner = ${owner} and origin <> 'care'` : sql`owner = ${owner}`;
    const { rows } = await sql<{
      text: string;
    }>`select ${column} as text from ${table} where ${ours} and ${column} is not null`.execute(db);
    for (const text of new Set(rows.map((row) => row.text))) {
      const rewritten = form ? inJson(text) : inText(text);
      if (rewritten !== text)
        await sql`update ${table} set ${column} = ${rewritten} where ${ours} and ${column} = ${text}`.execute(db);
    }
  }
}
