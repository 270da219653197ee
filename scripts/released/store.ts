// One day's store as this release writes it: a home's file, its export, and a fleet's database.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { utc } from "../../src/events/time.ts";
import { mindSettings } from "../../src/run/daemon/edges.ts";
import { silentLog } from "../../src/run/daemon/log.ts";
import { Fleet } from "../../src/run/fleet/fleet.ts";
import { Minds } from "../../src/run/fleet/minds.ts";
import { Owners } from "../../src/run/fleet/owners.ts";
import { openHomeStore } from "../../src/run/home/home-store.ts";
import { realWorld } from "../../src/run/real-world.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { FORMAT } from "../../src/store/engines/migrate.ts";
import { storeOf } from "../../src/store/fleet/tables.ts";
import { OWNED } from "../../src/store/keeping/owned.ts";
import { exported } from "../../src/store/keeping/portable.ts";
import { initdb, realPostgres } from "../../test/peers/postgres.ts";
import { END_AT, liveADay } from "./day.ts";

const DANA = { owner: "Dana,dana@example.com", tz: "America/Chicago", proactivity: "notice" };
// The tests open the fleet with this key and this token.
const FLEET_KEY = "0123456789abcdef0123456789abcdef";
const TOKEN = "a-released-token";

function save(ending: string, bytes: Buffer | string): void {
  const path = `test/released/${FORMAT}.${ending}.gz`;
  writeFileSync(path, gzipSync(bytes));
  console.log(`Wrote ${path}. Keep each one whose format was released.`);
}

async function writeHome(home: string): Promise<void> {
  const { store, database, close } = await openHomeStore(home);
  try {
    await liveADay(store, mindSettings(loadConfig({ INSULA_HOME: home }, DANA)));
    const empty = Object.keys(OWNED).filter((table) => !database?.prepare(`select 1 from ${table}`).get());
    if (empty.length > 0) throw new Error(`No row in ${empty.join(", ")}. Give each one in scripts/released/day.ts.`);
    database?.prepare("vacuum into ?").run(join(home, "whole.db"));
    save("db", readFileSync(join(home, "whole.db")));
    save("jsonl", await text(exported(store, { at: utc(END_AT), settings: DANA, withheld: [] })));
  } finally {
    await close();
  }
}

async function writeFleet(home: string): Promise<void> {
  const cluster = await realPostgres();
  const url = cluster.urlOf("postgres");
  const env = {
    INSULA_HOME: home,
    INSULA_DATABASE_URL: url,
    INSULA_FLEET_KEY: FLEET_KEY,
    INSULA_FLEET_ALLOW: "127.0.0.1",
  };
  const fleet = new Fleet(loadConfig(env), {
    world: { ...realWorld, now: () => END_AT, newSecret: () => TOKEN },
    log: silentLog,
  });
  try {
    await fleet.prepare();
    const owners = new Owners(fleet, await Minds.open(fleet, () => {}));
    const { id } = await owners.add("Dana", async () => ({ ...DANA, agentSecret: "a-sealed-secret" }));
    await liveADay(storeOf(fleet.db, id), mindSettings(loadConfig({ INSULA_HOME: home }, DANA)));
    const dump = execFileSync(join(dirname(initdb ?? ""), "pg_dump"), ["--inserts", "--no-owner", url]);
    // These lines are psql's own, or name settings that only some versions have.
    save("sql", String(dump).replace(/^(?:\\(?:un)?restrict |SET \w+_timeout ).*\n/gm, ""));
  } finally {
    await fleet.close();
    await cluster.remove();
  }
}

export async function writeStores(): Promise<void> {
  for (const write of [writeHome, writeFleet]) {
    const home = mkdtempSync(join(tmpdir(), "insula-"));
    await write(home).finally(() => rmSync(home, { recursive: true }));
  }
}
