import { sql } from "kysely";
import type { Store } from "../../store/store.ts";
import { asPattern } from "../quoting.ts";

export const FORGOTTEN = "[forgotten]";
// A shorter text is a common word. It is a copy only where it stands alone, or ends a line like "Remembered: tea".
const LEAST_SOUGHT = 8;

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

const asWords = (text: string) => `(?<![\\p{L}\\p{N}])${asPattern(text)}(?![\\p{L}\\p{N}])`;

/** Blanks each wording where it stands as whole words, in any case, and is no part of a text that `stays`. */
function blanking(wordings: string[], stays: string[]): (text: string) => string {
  const longestFirst = (texts: string[]) => texts.toSorted((a, b) => b.length - a.length);
  const sought = longestFirst(wordings).map((text) =>
    text.length < LEAST_SOUGHT ? `(?<=^|: )${asPattern(text)}$` : asWords(text),
  );
  const holds = (text: string) =>
    wordings.some((one) => text.length > one.length && text.toLowerCase().includes(one.toLowerCase()));
  const spared = longestFirst(stays.filter(holds)).map(asWords);
  const pattern = new RegExp(`(${spared.join("|") || "(?!)"})|${sought.join("|")}`, "giu");
  return (text) => text.replace(pattern, (_, kept?: string) => kept ?? FORGOTTEN);
}

export async function blankCopies({ db, owner }: Store, wordings: string[], stays: string[]): Promise<void> {
  const inText = blanking(wordings, stays);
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
      const blanked = form ? inJson(text) : inText(text);
      if (blanked !== text)
        await sql`update ${table} set ${column} = ${blanked} where ${ours} and ${column} = ${text}`.execute(db);
    }
  }
}
