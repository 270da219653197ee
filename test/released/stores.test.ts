// Each fixture holds the day of scripts/released/day.ts, as a released commit wrote it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { today } from "../../src/door/today.ts";
import { openHomeStore } from "../../src/run/home/home-store.ts";
import { openSqlite } from "../../src/sqlite/open.ts";
import { poolOn, postgresOn } from "../../src/store/engines/postgres.ts";
import { storeAsItIs } from "../../src/store/engines/sqlite.ts";
import { migrateFleet, storeOf } from "../../src/store/fleet/tables.ts";
import { importInto } from "../../src/store/keeping/portable.ts";
import { indexMessages, searchMessages } from "../../src/store/mind/search.ts";
import { inTransaction } from "../../src/store/store.ts";
import { household } from "../household.ts";
import { query } from "../peers/postgres.ts";
import { runningDaemon } from "../running-daemon.ts";
import { callerOf, fleetEnv, runningFleet } from "../running-fleet.ts";
import { scratchFolder } from "../stand-ins.ts";
import { emptyStore } from "../stores.ts";

const FORMATS = readdirSync("test/released").flatMap((name) => /^.*(?=\.db\.gz$)/.exec(name) ?? []);
const fixture = (format, ending) => gunzipSync(readFileSync(`test/released/${format}.${ending}.gz`));

/** In the fleet, this is her id too. */
const DANAS_TOKEN = "a-released-token";

const MATTERS = /\b(?:lease|floor plan|Glazier|seed|reading list|casserole|build|backup|oven|Choir)/;

/** Each engine lays a released store down, reads it as it lies, opens it, and serves it. */
const ENGINES = {
  sqlite(format) {
    const home = scratchFolder();
    writeFileSync(join(home, "insula.db"), fixture(format, "db"));
    return {
      asItLies: () => storeAsItIs(openSqlite(join(home, "insula.db"))).db,
      async opened() {
        const { store, close } = await openHomeStore(home);
        onTestFinished(close);
        return store;
      },
      async served() {
        const { call } = await runningDaemon({ home, start: "2026-03-02T14:01:00-06:00" });
        return (path, token) => call("GET", path, undefined, token && { authorization: `Bearer ${token}` });
      },
    };
  },

  async postgres(format) {
    const env = await fleetEnv();
    await query(env.INSULA_DATABASE_URL, String(fixture(format, "sql")));
    const asItLies = () => postgresOn(poolOn(env.INSULA_DATABASE_URL, { max: 4 }));
    return {
      asItLies,
      async opened() {
        const db = asItLies();
        onTestFinished(() => db.destroy());
        await migrateFleet(db);
        return storeOf(db, DANAS_TOKEN);
      },
      async served() {
        const { url, fleet, owners } = await runningFleet({ workers: 0, env, now: Date.parse("2026-03-02T20:01Z") });
        expect(fleet.settings.read(await owners.called("Dana")).agentSecret).toBe("a-sealed-secret");
        return (path, token = DANAS_TOKEN) => callerOf(url, token)("GET", path);
      },
    };
  },
};

const released = (format) => ENGINES[inject("postgres") ? "postgres" : "sqlite"](format);

async function imported(format) {
  const store = await emptyStore();
  onTestFinished(() => store.db.destroy());
  await inTransaction(store, (store) => importInto(store, String(fixture(format, "jsonl")).split("\n")));
  return store;
}

/** Of each table that holds an owner's. */
async function rowsIn(db) {
  const rows = {};
  for (const { name, columns } of await db.introspection.getTables()) {
    if (!columns.some((column) => column.name === "owner") || name === "fleet_jobs") continue;
    rows[name] = await db.selectFrom(name).selectAll().execute();
  }
  return rows;
}

test("a released store is kept", () => {
  expect(FORMATS).toContain("010-chats-in-search");
});

describe.each(FORMATS)("a store of the format %s", (format) => {
  test("keeps every row when it is opened", async () => {
    const { asItLies, opened } = await released(format);
    const db = asItLies();
    const before = await rowsIn(db).finally(() => db.destroy());
    const after = await rowsIn((await opened()).db);
    const { facts, backlog = [], unread = [], inbox, noticings, minds, ...unchanged } = before;
    expect(Object.keys(unchanged)).toEqual(expect.arrayContaining(["messages", "words", "outbox", "doses"]));
    expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);
    for (const [table, rows] of Object.entries({ ...unchanged, minds })) {
      const kept = rows.map(({ facts_revision, ...row }) => expect.objectContaining(row));
      expect([after[table].length, after[table]], table).toEqual([rows.length, expect.arrayContaining(kept)]);
    }
    const idsIn = (rows) => rows.map((row) => row.id ?? JSON.parse(row.event).id).sort();
    expect(idsIn(after.inbox)).toEqual(idsIn([...inbox, ...backlog, ...unread]));
    for (const { noticing, ...row } of noticings) {
      const now = after.noticings.find(({ id }) => id === row.id);
      const { claim, kind, closesAt, sources } = JSON.parse(noticing);
      expect([now, JSON.parse(now.noticing)]).toMatchObject([
        row,
        { kind, closesAt, sources, ...(claim && { wording: claim }) },
      ]);
    }
  });

  test("is shown whole, to its owner's token and to her session", async () => {
    const get = await (await released(format)).served();
    const pages = Object.entries((await get("/openapi.json")).body.paths).filter(
      ([path, { get }]) => get && path.startsWith("/api/") && !path.includes("{") && path !== "/api/live",
    );
    let shown = "";
    for (const [path] of pages) {
      const { code, body } = await get(path);
      expect(code, path).toBeLessThan(500);
      shown += JSON.stringify(body);
    }
    const texts = "signed lease,seed order,Heart pill,keeps bees,A usual week,soccer chat,on its way,see to Sam";
    expect(texts.split(",").filter((text) => !shown.includes(text))).toEqual([]);
    expect((await get("/api/today", "a-session")).code).toBe(200);
  });

  test.for([
    ["opened", async () => (await released(format)).opened()],
    ["imported from its export", () => imported(format)],
  ])("goes on as it would have, once %s", async ([, open]) => {
    const store = await open();
    const dana = await household({ start: "2026-03-02T14:01", store, settings: { drives: {} } });
    const before = (await dana.told()).length;
    const about = ({ text }) => MATTERS.exec(text)?.[0] ?? text;
    await dana.advanceTo("2026-03-02T14:05");
    // The push that was in flight may have arrived.
    expect(dana.pushes.map(about)).toEqual(["build"]);
    expect((await today(store, dana.world.now)).map(about).sort()).toEqual(["backup", "lease"]);

    const hours = { source: "mail", thread: "February hours", subject: "Re: February hours" };
    await dana.writes({
      ...hours,
      to: "kit@example.com",
      text: "Here is my timesheet.",
      attachments: [{ name: "hours.pdf" }],
    });
    for (const from of ["Soccer", "Choir"])
      await dana.receives({ from, threadName: from, text: "Dana, please send me the form by Thursday at 11am." });
    await dana.advanceTo("2026-03-05T16:00");
    const since = (await dana.told()).slice(before);
    const shown = (word) => `${word.at.slice(8)} ${word.via} ${about(word)}`;
    expect(since.filter(({ origin }) => origin !== "care").map(shown)).toEqual([
      "02T16:00 note oven",
      "02T19:00 note reading list",
      "03T10:00 push Glazier",
      "03T17:00 note casserole",
      "04T11:00 note Choir",
      "04T14:00 note floor plan",
      "05T15:00 note seed",
    ]);
    const alerts = since.filter(({ origin }) => origin === "care").map(({ at }) => at.slice(8));
    expect(alerts.slice(0, 3)).toEqual(["02T20:45", "03T09:45", "03T10:45"]);

    await indexMessages(store);
    for (const chat of [undefined, { thread: "Sam" }])
      expect(await searchMessages(store, { query: "leases", chat, until: dana.world.now, most: 5 })).toMatchObject([
        { from: "Sam" },
      ]);
  });
});
