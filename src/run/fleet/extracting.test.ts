import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { eventually, lateDose, runningFleet, textFrom } from "../../../test/running-fleet.ts";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { DAY, utc } from "../../events/time.ts";
import { extractorInChild } from "../../models/encoder/in-child.ts";
import { realWorld } from "../real-world.ts";
import { takeOver } from "./lanes.ts";
import { oneAtATime } from "./one-at-a-time.ts";

const NOTICING = { owner: "Dana", proactivity: "notice" };
const children = () => process.getActiveResourcesInfo().filter((kind) => kind === "ProcessWrap").length;

async function withBacklogs({ add }, owners, lines) {
  for (let index = 0; index < owners; index++) {
    const line = () => ({ ...textFrom("Sam", "We went to the lake."), type: "message", at: utc(Date.now() - 3 * DAY) });
    const syncing = await add(`Syncing ${index}`, NOTICING);
    const { code } = await syncing.post("/api/import", {
      events: [],
      earlier: Array.from({ length: lines }, line),
      more: false,
    });
    expect(code).toBeLessThan(300);
  }
}

async function danaOnNtfy({ add }) {
  const ntfy = await standInServer(() => ({ body: { id: "1" } }));
  return { ntfy, dana: await add("Dana", { ...NOTICING, ownerChannel: "ntfy", ntfyUrl: `${ntfy.url}/dana` }) };
}

test("a live message is read before backlogs that have waited longer, by the worker's one extractor", async () => {
  const running = await runningFleet({ workers: 0, env: { INSULA_WORKER_JOBS: "1" } });
  await withBacklogs(running, 12, 12);
  const dana = await running.add("Dana", NOTICING);
  await dana.post("/api/events", textFrom("Ann", "Dana, can you send me the lease?"));
  await running.addWorker();
  const readOf = async (whose) =>
    (await running.sql(`select from messages where findings is not null and owner ${whose} $1`, [dana.id])).length;
  await eventually(async () => expect(await readOf("=")).toBe(1));
  expect(await readOf("<>")).toBeLessThan(72);
  await eventually(async () => expect(await readOf("<>")).toBe(144), 120_000);
  expect(children()).toBe(1);
});

test("while the extractor hangs, a dose alert goes out, and the worker leaves most backlogs to others", async () => {
  const folder = scratchFolder();
  execFileSync("mkfifo", [join(folder, "model.json")]);
  const running = await runningFleet({ env: { INSULA_EXTRACTOR_FOLDER: folder } });
  const taken = () => running.sql("select from fleet_jobs where lane = 'extracting' and worker is not null");
  const { ntfy, dana } = await danaOnNtfy(running);
  await dana.post("/api/events", textFrom("Ann", "Dana, can you send me the lease?"));
  await withBacklogs(running, 6, 1);
  await eventually(async () => expect(await taken()).toHaveLength(4));
  await dana.post("/api/events", lateDose());
  await eventually(() => expect(ntfy.requests).toHaveLength(1));
  expect(await taken()).toHaveLength(4);
  expect(await running.sql("select from inbox")).toHaveLength(7);
});

test("a dose alert goes out while other owners' jobs hold every connection that the other lanes have", async () => {
  const running = await runningFleet({ workers: 0 });
  const calendar = await standInServer(() => ({ body: "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n" }));
  for (const name of "abcdefghij") await running.add(name, { calendarUrl: `${calendar.url}/a.ics` });
  const { ntfy, dana } = await danaOnNtfy(running);
  // Each poll stores what it heard as slowly as a first sync stores a batch: not until this lock is let go.
  const holder = new pg.Client(running.env.INSULA_DATABASE_URL);
  await holder.connect();
  await holder.query(`select pg_advisory_lock(1);
    create function slow() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(1); return new; end';
    create trigger slow before update of heard_at on listeners for each row execute function slow()`);
  await running.addWorker();
  onTestFinished(() => holder.end());
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
  await eventually(async () => expect(await running.sql(waiting)).toHaveLength(8));
  await dana.post("/api/events", lateDose());
  await eventually(() => expect(ntfy.requests).toHaveLength(1));
});

test("the gate still waits for messages that a dead worker was reading", async () => {
  const { add, sql, fleet } = await runningFleet({ workers: 0 });
  const dana = await add("Dana", NOTICING);
  await sql(
    `insert into fleet_jobs (owner, line, lane, kind, key, tried, worker, ticket)
      values ($1, 'extracting', 'extracting', 'extract', 'extract', 0, 'dead', 'ticket')`,
    [dana.id],
  );
  await takeOver(fleet);
  expect(await sql("select from fleet_jobs")).toEqual([]);
  expect(await sql("select extractor_rests_until as until from minds")).toEqual([{ until: null }]);
});

test("one owner's text that ends the extractor's process fails no other's call", async () => {
  const program = join(scratchFolder(), "child.cjs");
  writeFileSync(
    program,
    'process.on("message", ({ id, args }) => args[0] === "fatal" ? process.exit(1) : process.send({ id, result: 0 }))',
  );
  const apart = extractorInChild(() => ({ program, folder: "" }), realWorld.after);
  onTestFinished(apart.close);
  const closing = new AbortController();
  const shared = oneAtATime(apart, closing.signal);
  const answers = await Promise.allSettled(["fatal", "Hello", "Hi"].map((text) => shared.privacyOf(text)));
  expect(answers.map(({ status }) => status)).toEqual(["rejected", "fulfilled", "fulfilled"]);
  closing.abort();
  await expect(shared.privacyOf("Hello")).rejects.toThrow(/aborted/);
});
