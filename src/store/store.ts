// `store` owns the tables, their migrations and every query, on SQLite or PostgreSQL. It touches only the database,
// and is told the time. Other folders call its queries by name.
import type { Compilable, CompiledQuery, Kysely } from "kysely";
import type { Tables } from "./tables.ts";

export type Engine = "sqlite" | "postgres";

/** One owner's rows. Every query takes one of these, and filters on its `owner`. */
export interface Store {
  db: Kysely<Tables>;
  engine: Engine;
  owner: string;
}

/** The last transaction that each owner has waiting in this process. */
const lastInLine = new Map<string, Promise<unknown>>();

/**
 * One at a time for an owner, so `work` must use the store that it is given, or it waits for itself. SQLite has one
 * connection, and PostgreSQL locks the mind's row. A store that is a transaction already is used as it is.
 */
export function inTransaction<Result>(store: Store, work: (store: Store) => Promise<Result>): Promise<Result> {
  const { db, engine, owner } = store;
  if (db.isTransaction) return work(store);
  if (engine === "sqlite") return db.transaction().execute((db) => work({ ...store, db }));
  const locked = () =>
    db.transaction().execute(async (db) => {
      await lockMind({ ...store, db }, {});
      return work({ ...store, db });
    });
  // Waiting here, and not at the lock, keeps one busy owner from holding every connection.
  const result = (lastInLine.get(owner) ?? Promise.resolve()).then(locked, locked);
  lastInLine.set(owner, result);
  return result.finally(() => lastInLine.get(owner) === result && lastInLine.delete(owner));
}

type Values = Record<string, string | number | null>;

/**
 * For the queries that every step or message runs, where building the SQL costs more than running it: on SQLite this
 * halves the CPU of a step and of taking a message in, and a replay takes a hundred steps or more for each day.
 * `build` is called once an engine, with markers in place of the values, so it must not branch on them.
 */
export function compiledOnce<Given extends Values & { owner: string }, Row>(
  build: (db: Kysely<Tables>, values: Given) => Compilable<Row>,
): (store: Store, values: Omit<Given, "owner">) => Promise<Row[]> {
  const MARK = "\0";
  const markers = new Proxy({} as Given, { get: (_, name) => MARK + String(name) });
  const nameIn = (value: unknown) => (typeof value === "string" && value.startsWith(MARK) ? value.slice(1) : undefined);
  const compiled: Partial<Record<Engine, { query: CompiledQuery<Row>; names: (string | undefined)[] }>> = {};
  function compile(db: Kysely<Tables>) {
    const query = build(db, markers).compile();
    return { query, names: query.parameters.map(nameIn) };
  }
  return async ({ db, engine, owner }, given) => {
    compiled[engine] ??= compile(db);
    const { query, names } = compiled[engine];
    const parameters = names.map((name, index) => {
      if (name === undefined) return query.parameters[index];
      return name === "owner" ? owner : (given as Values)[name];
    });
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

const lockMind = compiledOnce((db, { owner }) => db.selectFrom("minds").where("owner", "=", owner).forUpdate());

export const closeStore = ({ db }: Store): Promise<void> => db.destroy();
