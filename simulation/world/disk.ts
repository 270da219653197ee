import type { Statement } from "better-sqlite3";
import { type Database, openSqlite } from "../../src/sqlite/open.ts";
import { storeAsItIs, storeOn } from "../../src/store/engines/sqlite.ts";
import type { Store } from "../../src/store/store.ts";

/** The message of every error that the simulation causes on purpose. */
export const ON_PURPOSE = "a simulated fault";

interface Onlooker {
  writing(values: unknown[]): void;
  committed(): void;
  rolledBack(): void;
}

export interface Process {
  alive: boolean;
  die(): void;
}

/**
 * The real store on SQLite in memory. It outlives each process, and keeps of it what a disk would: every commit, and
 * nothing of the transaction that was open.
 */
export class Disk {
  readonly database = openSqlite(":memory:");
  full = false;
  onlooker: Onlooker | undefined;
  #fuse = Number.POSITIVE_INFINITY;

  readonly #statements = new Map<string, Statement<unknown[]>>();

  statement(sql: string): Statement<unknown[]> {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  static async formatted(): Promise<Disk> {
    const disk = new Disk();
    disk.database.pragma("temp_store = MEMORY");
    await storeOn(disk.database);
    return disk;
  }

  /** The process dies at the edge of a write: 1 is just before the next one, 2 just after it, and so on. */
  crashIn(edges: number): void {
    this.#fuse = edges;
  }

  rollBack(): void {
    this.#fuse = Number.POSITIVE_INFINITY;
    if (this.database.inTransaction) this.database.exec("rollback");
    this.onlooker?.rolledBack();
  }

  openFor(process: Process): Store {
    const prepare = (sql: string) => {
      const statement = this.statement(sql);
      const writes = !statement.readonly || sql === "commit";
      const guarded = (method: "all" | "run") => (values: unknown[]) => {
        if (!process.alive) throw new Error(ON_PURPOSE);
        if (sql === "rollback") this.onlooker?.rolledBack();
        if (!writes) return statement[method](values);
        if (this.full && sql !== "commit") throw Object.assign(new Error(ON_PURPOSE), { code: "SQLITE_FULL" });
        this.#burn(process);
        this.onlooker?.writing(values);
        const result = statement[method](values);
        if (!this.database.inTransaction) this.onlooker?.committed();
        this.#burn(process);
        return result;
      };
      return { reader: statement.reader, all: guarded("all"), run: guarded("run") };
    };
    const { database } = this;
    const guardedDatabase = {
      prepare,
      get inTransaction() {
        return database.inTransaction;
      },
    };
    return storeAsItIs(guardedDatabase as unknown as Database);
  }

  #burn(process: Process): void {
    this.#fuse -= 1;
    if (this.#fuse > 0) return;
    process.die();
    throw new Error(ON_PURPOSE);
  }
}
