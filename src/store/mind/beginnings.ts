import { type Expression, type SqlBool, sql } from "kysely";
import type { Store } from "../store.ts";

const SHORTEST_STEM = 2;
// "-ization" is the longest ending that is taken off a word.
const LONGEST_ENDING = 7;

/** Some word of the text begins so. `word` holds only letters and digits. It reads every row that it is asked about. */
export function beginsIn({ engine }: Store, text: Expression<unknown>, word: string) {
  if (engine === "postgres") return sql<SqlBool>`${text} ~* ${`\\m${word}`}`;
  const letters = [...word].map((letter) => `[${letter.toLowerCase()}${letter}${letter.toUpperCase()}]`).join("");
  return sql<SqlBool>`' ' || ${text} glob ${`*[^a-zA-Z0-9]${letters}*`}`;
}

/**
 * The same through SQLite's index, with every form of the word. The index holds stems, and what was typed may run past
 * one: "allergi" of "allergic", which is there as "allerg". So the rows of its shorter stems are read to see.
 */
export function beginsInIndex(store: Store, index: string, text: Expression<unknown>, word: string) {
  const indexed = (query: string) =>
    sql`seq in (select rowid from ${sql.table(index)} where ${sql.table(index)} match ${query})`;
  const letters = [...word];
  const stems = letters.map((_, end) => letters.slice(0, end + 1).join("")).slice(-LONGEST_ENDING);
  const anyStem = stems.flatMap((stem) => (stem === word || stem.length >= SHORTEST_STEM ? `"${stem}"` : []));
  // Given "or" and "and", SQLite would read each row's text first.
  return sql<SqlBool>`case
    when ${indexed(`"${word}"*`)} then true
    when ${indexed(anyStem.join(" OR "))} then ${beginsIn(store, text, word)}
    else false end`;
}
