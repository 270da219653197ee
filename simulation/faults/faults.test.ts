import { spawnSync } from "node:child_process";
import { existsSync, openSync } from "node:fs";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { runningDaemon } from "../../test/running-daemon.ts";
import { scratchFolder } from "../../test/stand-ins.ts";
import { Installed, texts } from "./installed.ts";
import { killUnderLoad } from "./kills.ts";

function installed() {
  const insula = new Installed(scratchFolder());
  onTestFinished(() => insula.kill());
  return insula;
}

test("two kills under load lose and double nothing", { timeout: 180_000 }, async () => {
  expect((await killUnderLoad(2)).messages).toBeGreaterThan(0);
});

test("a store with no room says so, and takes the same batch once there is some", async () => {
  const { daemon, post } = await runningDaemon();
  const limit = (pages) =>
    daemon.mind.look(({ store }) => sql.raw(`pragma max_page_count = ${pages}`).execute(store.db));
  await limit(1);
  expect(await post("/api/events", texts(0, 500))).toEqual({
    code: 507,
    body: { code: "disk_full", error: expect.stringContaining("The disk is full") },
  });
  await limit(1e6);
  expect((await post("/api/events", texts(0, 500))).body).toEqual({ accepted: 500, duplicates: 0 });
});

test("a first start that could write nothing is no bar to the next", async () => {
  const insula = installed();
  const env = { INSULA_HOME: insula.home, INSULA_PORT: "0" };
  const first = spawnSync("/bin/sh", ["-c", 'ulimit -f 0; exec "$0" dist/cli.js start', process.execPath], {
    env,
    timeout: 30_000,
  });
  expect(String(first.stderr)).toContain("free space");
  await insula.start();
  await insula.holds(0);
});

test.skipIf(!existsSync("/dev/full"))("a log that cannot be written stops nothing", async () => {
  const insula = installed();
  await insula.start(openSync("/dev/full", "w"));
  await insula.accepts([{ type: "boost", at: new Date(), signal: "curiosity", amount: 1 }, ...texts(0, 1)]);
  await insula.holds(1);
});
