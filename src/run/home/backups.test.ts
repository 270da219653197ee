import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { modelServer } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { filesHolding } from "../../../test/traces.ts";
import { DAY, HOUR, MINUTE, utc } from "../../events/time.ts";
import { saveSettings } from "../../settings/load.ts";
import { openSqlite } from "../../sqlite/open.ts";
import { storeAsItIs } from "../../store/engines/sqlite.ts";
import * as theSpine from "../../store/migrations/001-the-spine.ts";
import { indexMessages } from "../../store/mind/search.ts";
import { backUp, backupsIn, placeForBackup } from "./backups.ts";
import { removeDrafts, withDraft } from "./drafts.ts";
import { openHomeStore } from "./home-store.ts";
import { backUpHome, restoreHome } from "./owners-data.ts";
import { formatOf, withReadOnly } from "./store-file.ts";

const line = ({ world }, from, text) => ({ id: text, at: utc(world.now()), source: "sms", thread: from, from, text });
const daysOf = (home) => backupsIn(home).map(({ at, occasion }) => `${utc(at).slice(5, 10)} ${occasion}`);
const made = ({ logged }) => logged.filter(({ msg }) => msg === "backed up").length;

/** Lets the hourly look come, and waits for its backup. */
async function nextBackup(insula, { days = 0, minutes = 61 } = {}) {
  const before = made(insula);
  insula.world.jump(days * DAY);
  await insula.world.pass(minutes * MINUTE);
  await expect.poll(() => made(insula), { timeout: 20_000 }).toBe(before + 1);
}

test("one backup a day is kept for backupDays, and only the owner can read it", async () => {
  const insula = await runningDaemon({ env: { INSULA_BACKUP_DAYS: "2" } });
  await nextBackup(insula);
  await insula.world.pass(2 * HOUR);
  await nextBackup(insula, { days: 1 });
  expect(daysOf(insula.home)).toEqual(["03-02 daily", "03-03 daily"]);
  await nextBackup(insula, { days: 1 });
  expect(daysOf(insula.home)).toEqual(["03-03 daily", "03-04 daily"]);
  expect(statSync(backupsIn(insula.home)[0].path).mode & 0o077).toBe(0);
});

test("a backup that cannot be made is told once, and tried again", async () => {
  const insula = await runningDaemon();
  writeFileSync(join(insula.home, "backups"), "in the way");
  await insula.world.pass(3 * HOUR);
  expect((await insula.get("/api/today")).notes).toMatchObject([{ text: expect.stringContaining("its backup") }]);
  rmSync(join(insula.home, "backups"));
  await nextBackup(insula);
});

async function holdingTheClinic(env) {
  const insula = await runningDaemon({ env: { INSULA_PROACTIVITY: "notice", INSULA_OWNER: "Dana", ...env } });
  await insula.post(
    "/api/events",
    [line(insula, "Clinic", "Dana, can you send me the zygomat form?"), line(insula, "Sam", "Lovely quokka.")].map(
      (one, id) => ({ ...one, id: `m${id}` }),
    ),
  );
  await indexMessages(await insula.daemon.mind.look(({ mind }) => mind.store));
  await nextBackup(insula, { days: 1 });
  expect((await insula.get("/api/today")).notes).toMatchObject([{ text: expect.stringContaining("zygomat") }]);
  expect(filesHolding(insula.home, "zygomat")).toEqual([expect.stringContaining("daily.db"), "insula.db"]);
  return insula;
}

test("a sender who is left out leaves no word in any file: not in a note, the index, the log or a backup", async () => {
  const insula = await holdingTheClinic();
  saveSettings(insula.home, { leaveOut: "Clinic" });
  await insula.reload();
  await expect.poll(() => filesHolding(insula.home, "zygomat"), { timeout: 20_000 }).toEqual([]);
  await expect
    .poll(() => filesHolding(insula.home, "quokka"))
    .toEqual([expect.stringContaining("daily.db"), "insula.db"]);
});

test("past keepDays, and then backupDays, no file holds a word of a message, in quiet mode too", async () => {
  const insula = await holdingTheClinic({ INSULA_KEEP_DAYS: "30" });
  await insula.post("/api/drives/quiet", { hours: 24 * 100 });
  await nextBackup(insula, { days: 40 });
  expect(filesHolding(insula.home, "zygomat")).toEqual([]);
});

test("what is forgotten leaves the backups too", async () => {
  const insula = await runningDaemon();
  const { body } = await insula.post("/api/instructions", { text: "Leave the zygomat chat alone" });
  await nextBackup(insula);
  await backUpHome(insula.home, undefined, insula.world.now());
  expect(filesHolding(join(insula.home, "backups"), "zygomat")).toHaveLength(2);
  await insula.call("DELETE", `/api/memories/${body.id}`);
  await expect.poll(() => filesHolding(insula.home, "zygomat"), { timeout: 20_000 }).toEqual([]);
  await expect.poll(() => daysOf(insula.home)).toEqual(["03-02 daily"]);
});

test("a push that was waiting in a backup, and has been sent since, is not sent again after a restore", async () => {
  const night = await runningDaemon({ start: "2026-03-02T23:00:00-06:00" });
  await night.tool("tell_owner", { message: "The boiler is off.", urgent: true });
  const backup = await backUpHome(night.home, undefined, night.world.now());
  night.world.jump(8 * HOUR);
  await night.world.pass(2 * MINUTE);
  expect(night.pushes).toHaveLength(1);
  await night.stop();

  await restoreHome(night.home, backup, night.world.now());
  const morning = await runningDaemon({ home: night.home, start: "2026-03-03T08:00:00-06:00" });
  await morning.world.pass(5 * MINUTE);
  expect(morning.pushes).toEqual([]);
  expect((await morning.get("/api/today")).notes).toMatchObject([{ text: "The boiler is off." }]);
});

test("what fell due between a backup and its restore is a note, and what falls due after it pushes", async () => {
  const env = { INSULA_PROACTIVITY: "notice", INSULA_OWNER: "Dana" };
  const first = await runningDaemon({ env });
  const visit = (from, time) => ({
    ...line(first, from, `We'll be at your door at ${time} today. Someone must let us in.`),
    id: from,
  });
  await first.post("/api/care", { title: "Drops", slots: ["12:30", "14:30"] });
  await first.post("/api/events", [visit("Pipeworks", "4pm"), visit("Sparks", "6pm")]);
  await first.tool("schedule_follow_up", { at: "2026-03-02T13:00:00-06:00", about: "the oven" });
  const backup = await backUpHome(first.home, undefined, first.world.now());
  await first.advanceTo("2026-03-02T14:00:00-06:00");
  expect(first.pushes).toHaveLength(2);
  expect(JSON.stringify(first.wakes)).toContain("the oven");
  await first.stop();

  await restoreHome(first.home, backup, first.world.now());
  const again = await runningDaemon({ home: first.home, env, start: "2026-03-02T14:05:00-06:00" });
  await again.advanceTo("2026-03-02T15:30:00-06:00");
  expect(again.pushes.map(({ text }) => text)).toEqual([
    expect.stringContaining("Sparks"),
    expect.stringContaining("14:30"),
  ]);
  expect(JSON.stringify(again.wakes)).not.toContain("the oven");
  const notes = JSON.stringify((await again.get("/api/today")).notes.map(({ text }) => text));
  for (const about of ["Pipeworks", "12:30", "the oven"]) expect(notes).toContain(about);
});

test("what models cost between a backup and its restore still counts against the day, once", async () => {
  const server = await modelServer(() => ({ text: "Hello." }));
  const open = (home) => runningDaemon({ home, agent: undefined, env: server.env });
  const spent = (insula) => insula.get("/api/mind/spend");
  const first = await open();
  async function talk(text) {
    const { turn } = (await first.post("/api/conversation", { text })).body;
    await first.world.pass(0);
    const hasAnswer = ({ items }) => items.some((line) => line.turn === turn && line.state === "done");
    await expect.poll(() => first.get("/api/conversation").then(hasAnswer)).toBe(true);
  }
  await talk("Good day");
  const backup = await backUpHome(first.home, undefined, first.world.now());
  await talk("And again");
  const before = await spent(first);
  expect([before.items[0].calls, before.spentTodayUsd > 0]).toEqual([2, true]);
  await first.stop();

  for (const _ of ["once", "twice"]) await restoreHome(first.home, backup, first.world.now());
  expect(await spent(await open(first.home))).toEqual(before);
});

test("so do an agent's wakes", async () => {
  const env = { INSULA_DAILY_WAKES: "1" };
  const first = await runningDaemon({ env });
  const backup = await backUpHome(first.home, undefined, first.world.now());
  expect((await first.post("/api/mind/wake")).code).toBe(202);
  await first.world.pass(0);
  await expect.poll(() => first.wakes).toHaveLength(1);
  await first.stop();

  await restoreHome(first.home, backup, first.world.now());
  const again = await runningDaemon({ home: first.home, env });
  expect((await again.post("/api/mind/wake")).body.code).toBe("wakes_spent");
});

/** What a kill leaves of a backup in the home, an export elsewhere, a restore and a change of settings. */
function leaveDrafts({ home, world }, text) {
  const elsewhere = join(scratchFolder(), "dana.jsonl.7.new");
  void withDraft(home, elsewhere, () => new Promise(() => {}));
  const backup = `${placeForBackup(home, "by-hand", world.now())}.new`;
  const drafts = [
    elsewhere,
    backup,
    `${backup}-journal`,
    join(home, "insula.db.restored"),
    join(home, "secrets.json.7.new"),
  ];
  for (const draft of drafts) writeFileSync(draft, text);
  return drafts;
}

test("no half-written copy outlives a purge or a start", async () => {
  const insula = await holdingTheClinic();
  const beforePurge = leaveDrafts(insula, "zygomat");
  saveSettings(insula.home, { leaveOut: "Clinic" });
  await insula.reload();
  await expect.poll(() => beforePurge.filter(existsSync)).toEqual([]);

  await insula.stop();
  const beforeStart = leaveDrafts(insula, "quokka");
  await runningDaemon({ home: insula.home });
  expect(beforeStart.filter(existsSync)).toEqual([]);
});

test("a backup whose draft is removed under it fails, and leaves no empty file in its name", async () => {
  const home = scratchFolder();
  const { database, close } = await openHomeStore(home);
  const interrupted = { backup: (draft) => database.backup(draft).then(() => removeDrafts(home)) };
  await expect(backUp(interrupted, home, "by-hand", 0).finally(close)).rejects.toThrow("Make it again");
  expect(backupsIn(home)).toEqual([]);
});

test("two restores in one second each keep the store that they replace", async () => {
  const home = scratchFolder();
  await (await openHomeStore(home)).close();
  const backup = await backUpHome(home, undefined, 0);
  const asides = [];
  for (const bytes of ["first", "second"]) {
    writeFileSync(join(home, "insula.db"), bytes);
    asides.push(await restoreHome(home, backup, 0));
  }
  expect(asides.map((path) => readFileSync(path, "utf8"))).toEqual(["first", "second"]);
});

async function homeOfTheFirstFormat() {
  const home = scratchFolder();
  const database = openSqlite(join(home, "insula.db"));
  await theSpine.up(storeAsItIs(database).db, "sqlite");
  database.exec(`create table kysely_migration (name text primary key, timestamp text);
    insert into kysely_migration values ('001-the-spine', '2026-01-01T00:00:00.000Z')`);
  database.close();
  return home;
}

test("a store is backed up before it is migrated, and is not migrated when that fails", async () => {
  const home = await homeOfTheFirstFormat();
  const formatAt = (path) => withReadOnly(path, (database) => formatOf(database, path));
  writeFileSync(join(home, "backups"), "in the way");
  await expect(openHomeStore(home)).rejects.toThrow(/Cannot use .*backups/);
  expect(await formatAt(join(home, "insula.db"))).toBe("earlier");

  rmSync(join(home, "backups"));
  for (const day of ["2026-03-02", "2026-03-03"]) await (await openHomeStore(home, Date.parse(day))).close();
  expect(daysOf(home)).toEqual(["03-02 before-upgrade"]);
  expect([await formatAt(backupsIn(home)[0].path), await formatAt(join(home, "insula.db"))]).toEqual([
    "earlier",
    "today's",
  ]);
});

test("a store of a later release is refused, and not a byte of it or its log changes", async () => {
  const home = scratchFolder();
  const later = await openHomeStore(scratchFolder());
  later.database.exec("insert into kysely_migration values ('999-later', '2099-01-01T00:00:00.000Z')");
  // As a kill leaves it, with the last commits in the log alone.
  const files = ["", "-wal"].map((ending) => [
    join(home, `insula.db${ending}`),
    readFileSync(later.database.name + ending),
  ]);
  await later.close();
  for (const [path, bytes] of files) writeFileSync(path, bytes);
  await expect(openHomeStore(home)).rejects.toThrow("written by a later Insula");
  await expect(restoreHome(scratchFolder(), files[0][0], 0)).rejects.toThrow("written by a later Insula");
  for (const [path, bytes] of files) expect(readFileSync(path).equals(bytes)).toBe(true);
});
