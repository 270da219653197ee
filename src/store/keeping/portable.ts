import { type Kysely, sql } from "kysely";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { openSqlite } from "../../sqlite/open.ts";
import { addMind } from "../drives/minds.ts";
import { FORMAT, knowsFormat, migrate } from "../engines/migrate.ts";
import { storeAsItIs } from "../engines/sqlite.ts";
import { inTransaction, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { OWNED, removeAllRows } from "./owned.ts";

/**
 * One owner's whole data as JSON Lines, the same from either engine: a heading, a line a row, and a count.
 * Rows carry no owner and no `seq`. They come in order, and are numbered afresh where they arrive.
 */
const heading = z.object({
  insula: z.literal("export"),
  /** The last migration of the store that it came from. */
  format: z.string(),
  at: z.string(),
  settings: z.record(z.string(), z.unknown()),
  /** The settings that were left out because they hold a credential. */
  withheld: z.array(z.string()),
});

export type ExportHeader = z.output<typeof heading>;

const rowOrEnd = z.union([
  z.object({ table: z.string(), row: z.record(z.string(), z.union([z.string(), z.number(), z.null()])) }),
  z.object({ rows: z.int() }),
]);

type Row = Record<string, string | number | null>;
const anyTables = ({ db }: Store) => db as unknown as Kysely<Record<string, Row>>;

const PAGE_ROWS = 500;
const PAGE_CHARACTERS = 4_000_000;

/** Those of a released format that a migration has since folded into others. */
const FOLDED = ["facts", "backlog", "unread"];

/** The columns of each table that travels, in whatever format the store has. */
async function columnsIn({ db }: Store): Promise<Map<string, string[]>> {
  const tables = await db.introspection.getTables();
  const travelling = Object.keys(OWNED).filter((name) => OWNED[name as keyof Tables] === "travels");
  return new Map(
    [...travelling, ...FOLDED].flatMap((name) => {
      const columns = tables.find((table) => table.name === name)?.columns.map((column) => column.name);
      return columns ? [[name, columns.sort()]] : [];
    }),
  );
}

async function* rowsIn(store: Store, table: string, columns: string[]): AsyncGenerator<Row> {
  const all = anyTables(store).selectFrom(table).select(columns);
  if (!columns.includes("seq")) return yield* await all.where("owner", "=", store.owner).execute();
  // The plus keeps SQLite off the owner's index, by which it would sort the whole table again for each page.
  const owner = store.engine === "sqlite" ? sql`+owner` : sql`owner`;
  const paged = all.where(owner, "=", store.owner).orderBy("seq").limit(PAGE_ROWS);
  for (let page = await paged.execute(); page.length > 0; ) {
    yield* page;
    page = await paged.where("seq", ">", page.at(-1)?.seq ?? 0).execute();
  }
}

const tooNew = (what: string) => new UsageError(`${what} was written by a later Insula. Install that one.`);

/** The lines of an export, each with its line break. `store` must be a transaction that sees one instant. */
export async function* exported(store: Store, about: Omit<ExportHeader, "insula" | "format">): AsyncGenerator<string> {
  const line = (data: object) => `${JSON.stringify(data)}\n`;
  const migrations = anyTables(store).selectFrom("kysely_migration").select("name");
  const format = String((await migrations.orderBy("name", "desc").executeTakeFirstOrThrow()).name);
  if (!knowsFormat(format)) throw tooNew("The store");
  yield line({ insula: "export", format, ...about });
  let rows = 0;
  for (const [table, columns] of await columnsIn(store)) {
    for await (const { owner: _, seq: __, ...row } of rowsIn(store, table, columns)) {
      rows += 1;
      yield line({ table, row });
    }
  }
  yield line({ rows });
}

function parsed<Data>(schema: z.ZodType<Data>, line: string): Data | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

const damaged = (how: string) =>
  new UsageError(`The export is damaged (${how}). Nothing was imported. Export it again.`);

/** Puts the lines that follow a heading into a store of their own format, and counts them. */
async function fill(store: Store, lines: AsyncIterable<string>): Promise<number> {
  let [number, rows, stated] = [1, 0, -1];
  const known = await columnsIn(store);
  let page = { table: "", rows: [] as Row[], characters: 0 };

  async function turnPage(table: string): Promise<void> {
    try {
      // It asks for an answer, so that its failure comes here and not with a later statement.
      if (page.rows.length > 0)
        await anyTables(store).insertInto(page.table).values(page.rows).returning("owner").execute();
    } catch (error) {
      // Either engine's own words may quote the row.
      if (!/^(SQLITE_CONSTRAINT|2[23]...$)/.test(Object(error).code)) throw error;
      throw damaged(`a row of ${page.table} before line ${number} is repeated, or lacks something`);
    }
    page = { table, rows: [], characters: 0 };
  }

  for await (const line of lines) {
    number += 1;
    if (line.trim() === "") continue;
    const data = parsed(rowOrEnd, line);
    if (!data || stated >= 0) throw damaged(`line ${number} is not one of its rows`);
    if ("rows" in data) {
      stated = data.rows;
      continue;
    }
    const { table, row } = data;
    const columns = known.get(table);
    if (!columns || Object.keys(row).some((name) => name === "seq" || !columns.includes(name)))
      throw damaged(`line ${number} fits no table`);
    if (table !== page.table || page.rows.length >= PAGE_ROWS || page.characters > PAGE_CHARACTERS)
      await turnPage(table);
    page.rows.push({ ...row, owner: store.owner });
    page.characters += line.length;
    rows += 1;
  }
  if (stated !== rows) throw damaged(stated < 0 ? "it is cut short" : `it holds ${rows} rows of ${stated}`);
  await turnPage("");
  return rows;
}

/** An older export goes into a scratch store of its own format, and comes out through the migrations. */
async function fillFromOlder(store: Store, { format, ...about }: ExportHeader, lines: AsyncIterable<string>) {
  const scratch = storeAsItIs(openSqlite(""));
  try {
    await migrate(scratch.db, scratch.engine, format);
    const rows = await inTransaction(scratch, (scratch) => fill(scratch, lines));
    await migrate(scratch.db, scratch.engine);
    const upgraded = exported(scratch, about);
    await upgraded.next();
    await fill(store, upgraded);
    return rows;
  } finally {
    await scratch.db.destroy();
  }
}

/**
 * Puts an export in the place of all that the owner has. Call it in a transaction, which a UsageError must undo.
 * Acts that were under way when it was made are still claimed: end them with `endLostActs`.
 */
export async function importInto(store: Store, given: AsyncIterable<string>): Promise<ExportHeader & { rows: number }> {
  const lines = (async function* () {
    yield* given;
  })();
  try {
    let first = await lines.next();
    while (first.value?.trim() === "") first = await lines.next();
    const head = parsed(heading, first.value?.trim() ?? "");
    if (!head) throw new UsageError('That file was not written by "insula export". Nothing was imported.');
    if (!knowsFormat(head.format)) throw tooNew("The export");
    await removeAllRows(store);
    const rows = await (head.format === FORMAT ? fill(store, lines) : fillFromOlder(store, head, lines));
    await addMind(store);
    return { ...head, rows };
  } finally {
    await lines.return();
  }
}
