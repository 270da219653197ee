import { setMaxListeners } from "node:events";
import { Logger, runMigrations } from "graphile-worker";
import type pg from "pg";
import { describe, Unavailable, UsageError } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import type { Config } from "../../settings/all.ts";
import { OwnerSettings } from "../../settings/fleet/owner-settings.ts";
import { explainPostgresError, poolOn, postgresOn } from "../../store/engines/postgres.ts";
import { connectionName, keysInUse, recordKey } from "../../store/fleet/keys.ts";
import { anySealedUnderNoKey } from "../../store/fleet/owners.ts";
import { type FleetDatabase, migrateFleet } from "../../store/fleet/tables.ts";
import { AllowList } from "../../wire/allowed.ts";
import { confinedTo, type Resolve } from "../../wire/confined.ts";
import type { Io } from "../../wire/io.ts";
import { ioOf } from "../daemon/agent-edges.ts";
import type { Surroundings } from "../daemon/edges.ts";

const CONNECTIONS = 8;
const TRY_AGAIN_MS = SECOND / 2;
// A process that freezes or is cut off in a transaction holds its owner's lock for no longer than this.
const SILENT_IN_TRANSACTION_MS = 10 * SECOND;

/** Its own lines quote errors whole, so what matters of them is logged from its events. */
export const silentLogger = new Logger(() => () => {});

/** What the server, the workers and the operator's commands share. */
export class Fleet {
  readonly config: Config;
  readonly surroundings: Surroundings;
  readonly settings: OwnerSettings;
  readonly allowed: AllowList;
  /** All that an owner's edges have of the world. */
  readonly io: Io;
  readonly db: FleetDatabase;
  readonly #pools: pg.Pool[] = [];
  readonly #closing = new AbortController();

  /** Connects to nothing yet. */
  constructor(config: Config, surroundings: Surroundings, resolve?: Resolve) {
    if (!config.databaseUrl)
      throw new UsageError("That is for a fleet. Set INSULA_DATABASE_URL to postgres://user:password@host/database.");
    if (config.publicUrl && !config.fleetKey)
      throw new UsageError("With INSULA_PUBLIC_URL, a fleet signs pushes and buttons, so set INSULA_FLEET_KEY too.");
    this.config = config;
    this.surroundings = surroundings;
    this.settings = new OwnerSettings(config);
    this.allowed = new AllowList(config.fleetAllow);
    setMaxListeners(0, this.closing);
    this.io = { ...ioOf(surroundings.world, this.closing), ...confinedTo(this.allowed, resolve), env: {} };
    this.db = postgresOn(this.pool({ max: CONNECTIONS }));
  }

  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** More connections, for work that must not wait behind the rest. */
  pool(config: pg.PoolConfig): pg.Pool {
    const url = this.config.databaseUrl ?? "";
    const pool = poolOn(url, {
      application_name: connectionName(this.settings.keys.id),
      idle_in_transaction_session_timeout: SILENT_IN_TRANSACTION_MS,
      ...config,
    });
    this.#pools.push(pool);
    return pool;
  }

  /** Brings the database to today's format. Throws a UsageError for a wrong login or key. */
  async prepare(): Promise<void> {
    const pgPool = this.pool({ max: 1, idleTimeoutMillis: 1 });
    try {
      await migrateFleet(this.db);
    } catch (cause) {
      if (!describe(cause).startsWith("corrupted migrations")) throw cause;
      throw new UsageError("The database was written by a later Insula. Install that one.", { cause });
    }
    await runMigrations({ pgPool, logger: silentLogger }).catch((error) => Promise.reject(explainPostgresError(error)));
    const { keys } = this.settings;
    const inUse = await keysInUse(this.db);
    keys.check(inUse);
    const id = inUse.some(({ keyId }) => keyId === null) && keys.idFor(await anySealedUnderNoKey(this.db));
    if (id) await recordKey(this.db, id);
  }

  /** Ends early when `signal` aborts. */
  pause(ms: number, signal = this.closing): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const end = () => {
        callOff();
        signal.removeEventListener("abort", end);
        resolve();
      };
      const callOff = this.surroundings.world.after(ms, end);
      signal.addEventListener("abort", end);
    });
  }

  /** Tries until the database is back, or the fleet is closed. */
  async patiently<Result>(work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Unavailable) || this.closing.aborted) throw error;
        await this.pause(TRY_AGAIN_MS);
      }
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#pools.splice(0).map((pool) => pool.end()));
  }
}
