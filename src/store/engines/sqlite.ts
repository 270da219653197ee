import { Kysely, SqliteAdapter, SqliteDialect } from "kysely";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { addMind } from "../drives/minds.ts";
import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { migrate } from "./migrate.ts";

const KEPT_STATEMENTS = 500;

/** Kysely prepares a statement for each query, which costs more than most of ours take to run. */
function keepingStatements(database: Database) {
  const statements = new Map<string, ReturnType<Database["prepare"]>>();
  return {
    close: () => database.close(),
    prepare(sql: string) {
      // On a full disk SQLite rolls back by itself, and the error of a second rollback would hide the cause.
      if (sql === "rollback" && !database.inTransaction) return database.prepare("select 1");
      if (statements.size > KEPT_STATEMENTS) statements.clear();
      // SQLite plans a statement afresh each time that a bare limit is bound.
      const statement =
        statements.get(sql) ?? database.prepare(sql.replaceAll(" limit ?", " limit cast(? as integer)"));
      statements.set(sql, statement);
      return statement;
    },
  };
}

/** SQLite can roll back a change of schema, though Kysely assumes not. A migration must land whole or not at all. */
class WholeMigrations extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter() {
    return new WholeMigrations();
  }
}

/** The one owner's store on an open database, in whatever format it has. */
export function storeAsItIs(database: Database): Store {
  const db = new Kysely<Tables>({ dialect: new Dialect({ database: keepingStatements(database) }) });
  return { db, engine: "sqlite", owner: "me" };
}

/** The same, brought up to today's format. */
export async function storeOn(database: Database): Promise<Store> {
  const store = storeAsItIs(database);
  await migrate(store.db, store.engine);
  await addMind(store);
  return store;
}

/** A store that leaves nothing behind, even when the process is killed. */
export function scratchStore(): Promise<Store> {
  const database = openSqlite("");
  database.pragma("journal_mode = MEMORY");
  // Each commit to a scratch database walks every page that has not been spilled yet, so a small cache is the quick one.
  database.pragma("cache_size = -2000");
  return storeOn(database);
}
