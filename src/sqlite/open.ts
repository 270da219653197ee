// `sqlite` owns the choice of the SQLite build that suits the running Node. It knows no table.
import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { describe, UsageError } from "../events/errors.ts";

export type Database = Sqlite.Database;

// Version 13 crashes on Node 20, and version 12 has to be compiled, so both are optional and one is picked here.
const PACKAGE = Number.parseInt(process.versions.node, 10) < 22 ? "better-sqlite3-node20" : "better-sqlite3";

function driver(): typeof Sqlite {
  try {
    const Driver: typeof Sqlite = createRequire(import.meta.url)(PACKAGE);
    // The native part loads only when a database is first opened.
    new Driver(":memory:").close();
    return Driver;
  } catch (cause) {
    throw new UsageError(
      `SQLite is not installed for Node ${process.versions.node} (${describe(cause).split("\n")[0]}). ` +
        "Install Insula again under this Node. On Node 20, that takes a C++ compiler and " +
        "the install script of better-sqlite3 allowed.",
      { cause },
    );
  }
}

let Driver: typeof Sqlite | undefined;

/** The path "" opens a scratch database that spills to disk when large and vanishes when closed. */
export function openSqlite(path: string, options?: Sqlite.Options): Database {
  Driver ??= driver();
  return new Driver(path, options);
}
