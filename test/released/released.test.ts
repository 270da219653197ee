import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { publicSurface, SNAPSHOT } from "../../scripts/released/surface.ts";
import { today } from "../../src/door/today.ts";
import { openHomeStore } from "../../src/run/home/home-store.ts";
import { openSqlite } from "../../src/sqlite/open.ts";
import { OWNED } from "../../src/store/keeping/owned.ts";
import { importInto } from "../../src/store/keeping/portable.ts";
import { findMessages, indexMessages } from "../../src/store/mind/search.ts";
import { inTransaction } from "../../src/store/store.ts";
import { household } from "../household.ts";
import { runningDaemon } from "../running-daemon.ts";
import { scratchFolder } from "../stand-ins.ts";

const STORES = readdirSync("test/released").filter((name) => name.endsWith(".db.gz"));

const FOLDED = ["facts", "backlog", "unread"];

test("nothing that was public has been removed", async () => {
  const now = new Set(await publicSurface());
  const released = readFileSync(SNAPSHOT, "utf8").trim().split("\n");
  expect(released.filter((line) => !now.has(line))).toEqual([]);
});

function homeWith(name) {
  const home = scratchFolder();
  writeFileSync(join(home, "insula.db"), gunzipSync(readFileSync(join("test/released", name))));
  return home;
}

function rowsIn(database) {
  const tables = database
    .prepare("select name from sqlite_schema")
    .pluck()
    .all()
    .filter((name) => name in OWNED || FOLDED.includes(name));
  return Object.fromEntries(
    tables.map((name) => [name, database.prepare(`select * from ${name} order by rowid`).all()]),
  );
}

test.each(STORES)("the store %s keeps every row when it is opened", async (name) => {
  const home = homeWith(name);
  const asReleased = openSqlite(join(home, "insula.db"));
  const before = rowsIn(asReleased);
  asReleased.close();
  expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);
  const { database, close } = await openHomeStore(home);
  const { facts, backlog, unread, inbox, noticings, minds, ...unchanged } = before;
  const after = rowsIn(database);
  expect(after).toMatchObject(unchanged);
  expect(after.minds).toMatchObject(minds.map(({ facts_revision, ...mind }) => mind));
  const idOf = (row) => row.id ?? JSON.parse(row.event).id;
  expect(after.inbox.map(idOf)).toEqual([...inbox, ...backlog, ...unread].map(idOf));
  for (const { noticing, ...row } of noticings) {
    const now = after.noticings.find(({ id }) => id === row.id);
    const { claim, kind, closesAt, sources } = JSON.parse(noticing);
    expect([now, JSON.parse(now.noticing)]).toMatchObject([row, { wording: claim, kind, closesAt, sources }]);
  }
  await close();
});

test.each(STORES)("the daemon shows all of the store %s, and goes on with its day", async (name) => {
  const env = { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice" };
  const insula = await runningDaemon({ home: homeWith(name), start: "2026-03-02T14:01:00-06:00", env });
  const { get, call, daemon } = insula;
  const pages = Object.entries((await get("/openapi.json")).paths).filter(
    ([path, { get }]) => get && !path.includes("{") && path !== "/api/live",
  );
  let shown = "";
  for (const [path] of pages) {
    const { code, body } = await call("GET", path);
    expect([path, code < 500]).toEqual([path, true]);
    shown += JSON.stringify(body);
  }
  for (const text of [
    "signed lease",
    "Heart pill",
    "keeps bees",
    "A usual week",
    "soccer chat",
    "on its way",
    "see to Sam",
  ])
    expect(shown).toContain(text);
  for (const chat of [undefined, { thread: "Sam" }]) {
    const found = await daemon.mind.look(async ({ store, now }) => {
      await indexMessages(store);
      return findMessages(store, { query: "leases", chat, until: now, most: 5 });
    });
    expect(found).toMatchObject([{ from: "Sam" }]);
  }
  expect((await call("GET", "/api/today", undefined, { authorization: "Bearer a-session" })).code).toBe(200);

  await insula.advanceTo("2026-03-02T20:50:00-06:00");
  expect(insula.pushes.map(({ text }) => text)).toEqual([expect.stringContaining("dose has not been logged")]);
  expect(JSON.stringify(insula.wakes)).toContain("Ask about the oven.");
  expect(insula.logged.filter(({ error }) => error)).toEqual([]);
});

test("what a released Insula had told, marked done, snoozed or still held goes on as it would have", async () => {
  const dana = await household({ start: "2026-03-02T14:01" });
  const lines = gunzipSync(readFileSync("test/released/010-chats-in-search.jsonl.gz")).toString().split("\n");
  await inTransaction(dana.store, (store) => importInto(store, lines));
  const about = ({ text }) => /lease|ladder|plumber|seed|timesheet/.exec(text)[0];
  const waiting = async () => (await today(dana.store, dana.world.now)).map(about).sort();
  expect(await waiting()).toEqual(["lease"]);

  await dana.writes({ to: "Kit", text: "Here is my timesheet.", attachments: [{ name: "hours.pdf" }] });
  await dana.advanceTo("2026-03-06T09:00");
  const since = (await dana.told()).slice(3).map((word) => `${word.at} ${about(word)}`);
  expect(since).toEqual(["2026-03-03T10:00 plumber", "2026-03-05T15:00 seed"]);
  expect(await waiting()).toEqual(["lease", "plumber", "seed"]);
});
