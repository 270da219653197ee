import { Kysely, PostgresDialect, type PostgresPool } from "kysely";
import pg from "pg";
import { Unavailable, UsageError } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import type { Tables } from "../tables.ts";
import { pipelining } from "./pipelining.ts";

const CONNECT_WITHIN_MS = 5 * SECOND;
const KEPT_STATEMENTS = 1000;
// A longer one is an insert of many rows, or a list of many keys, and seldom comes again.
const KEPT_STATEMENT_CHARACTERS = 2000;

/** Counts and instants fit a double. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Connects at first use, and again after any break. */
export function poolOn(url: string, config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "insula",
    connectionTimeoutMillis: CONNECT_WITHIN_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
    pipeline: true,
    types,
    ...config,
  });
  // The query that needed a broken connection rejects, and the pool drops it. Unheard, these would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/** Tells a database that is away from a wrong login and from a fault in the query. No message holds the address. */
export function explainPostgresError(cause: unknown): unknown {
  const code = String(Object(cause).code ?? "no answer");
  if (!(cause instanceof pg.DatabaseError) || /^(08|57P|53300|25P03|25006)/.test(code))
    return new Unavailable(`The database cannot be reached (${code}). Try again shortly.`, { cause });
  if (/^(28|3D|42501)/.test(code))
    return new UsageError(`PostgreSQL refused: ${cause.message}. Check INSULA_DATABASE_URL.`, { cause });
  if (code === "54000") return new UsageError("An id or a name is too long to be stored. Shorten it.", { cause });
  return cause;
}

const rethrow = (error: unknown) => Promise.reject(explainPostgresError(error));

/** SQLite takes a NUL in a text, and a fraction in a whole number. PostgreSQL would refuse the statement. */
function bindable(value: unknown): unknown {
  if (typeof value === "string") return value.replaceAll("\0", "");
  return typeof value === "number" ? Math.ceil(value) : value;
}

const statementNames = new Map<string, string>();

/** A named statement is planned once a connection. Planning costs more than most of ours take to run. */
function nameOf(text: string): string | undefined {
  if (!statementNames.has(text) && statementNames.size < KEPT_STATEMENTS && text.length < KEPT_STATEMENT_CHARACTERS)
    statementNames.set(text, `insula${statementNames.size}`);
  return statementNames.get(text);
}

/** Destroying it ends the pool. */
export function postgresOn(pool: pg.Pool): Kysely<Tables> {
  async function connect() {
    const client = await pool.connect().catch(rethrow);
    const send = pipelining(client);
    const query = (text: string, values: unknown[]) =>
      send({ text, values: values.map(bindable), name: values.length > 0 ? nameOf(text) : undefined });
    return {
      query: (text: string, values: unknown[]) => query(text, values).catch(rethrow),
      release: () => client.release(),
    };
  }
  const adapted = { connect, end: () => pool.end() } as unknown as PostgresPool;
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool: adapted }) });
}
