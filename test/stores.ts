import { randomUUID } from "node:crypto";
import { inject } from "vitest";
import { addMind } from "../src/store/drives/minds.ts";
import { scratchStore } from "../src/store/engines/sqlite.ts";

/** A store on whichever engine this pass of the tests is for. */
export async function emptyStore() {
  const url = inject("postgres");
  if (!url) return scratchStore();
  const { poolOn, postgresOn } = await import("../src/store/engines/postgres.ts");
  const store = { db: postgresOn(poolOn(url, { max: 4 })), engine: "postgres", owner: randomUUID() };
  await addMind(store);
  return store;
}
