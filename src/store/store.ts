import type { Compilable, CompiledQuery, Kysely } from "kysely";
import type { Tables } from "./tables.ts";

export type Engine = "sqlite" | "postgres";

/** One owner's rows. Every query takes one of these, and filters on its `owner`. */
export interface Store {
  db: Kysely<Tables>;
  engine: Engine;
  owner: string;
}

/** On SQLite there is one connection, so `work` must use the store that it is given, or it waits for itself. */
export const inTransaction = <Result>(store: Store, work: (store: Store) => Promise<Result>): Promise<Result> =>
  store.db.transaction().execute((db) => work({ ...store, db }));

type Values = Record<string, string | number | null>;

/**
 * For the queries that every step or message runs, where building the SQL costs more than running it.
 * `build` is called once an engine, with markers in place of the values, so it must not branch on them.
 */
export function compiledOnce<Given extends Values & { owner: string }, Row>(
  build: (db: Kysely<Tables>, values: Given) => Compilable<Row>,
): (store: Store, values: Omit<Given, "owner">) => Promise<Row[]> {
  const MARK = "\0";
  const markers = new Proxy({} as Given, { get: (_, name) => MARK + String(name) });
  const compiled = new Map<Engine, CompiledQuery<Row>>();
  return async ({ db, engine, owner }, given) => {
    const query = compiled.get(engine) ?? build(db, markers).compile();
    compiled.set(engine, query);
    const parameters = query.parameters.map((value) => {
      if (typeof value !== "string" || !value.startsWith(MARK)) return value;
      const name = value.slice(1);
      return name === "owner" ? owner : (given as Values)[name];
    });
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
