import { randomUUID } from "node:crypto";
import { inject, onTestFinished } from "vitest";
import { openSqlite } from "../src/sqlite/open.ts";
import { addMind } from "../src/store/drives/minds.ts";
import { migrate } from "../src/store/engines/migrate.ts";
import { scratchStore, storeAsItIs } from "../src/store/engines/sqlite.ts";

/** A store on whichever engine this pass of the tests is for. */
export async function emptyStore() {
  const url = inject("postgres");
  if (!url) return scratchStore();
  const { poolOn, postgresOn } = await import("../src/store/engines/postgres.ts");
  const store = { db: postgresOn(poolOn(url, { max: 4 })), engine: "postgres", owner: randomUUID() };
  await addMind(store);
  return store;
}

/** A database of its own on that engine, migrated only as far as an earlier format. */
export async function storeOfFormat(format) {
  const url = inject("postgres");
  const store = url ? await newDatabaseBeside(url) : storeAsItIs(openSqlite(""));
  onTestFinished(() => store.db.destroy());
  await migrate(store.db, store.engine, format);
  return store;
}

async function newDatabaseBeside(url) {
  const { poolOn, postgresOn } = await import("../src/store/engines/postgres.ts");
  const name = `of_${randomUUID().slice(0, 8)}`;
  const first = poolOn(url, { max: 1 });
  await first.query(`create database ${name}`).finally(() => first.end());
  return { db: postgresOn(poolOn(new URL(name, url).href, { max: 4 })), engine: "postgres", owner: "me" };
}
