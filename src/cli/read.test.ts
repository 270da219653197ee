import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderOf, mail } from "../../test/files.ts";

const insulaRead = (...args) => spawnSync(process.execPath, ["dist/cli.js", "read", ...args], { encoding: "utf8" });

test("--json prints only events, with the owner's marked, and problems go to standard error", () => {
  const folder = folderOf({ a: mail(), b: mail({ Date: "never" }) });
  const { status, stdout, stderr } = insulaRead(folder, "--json", "--owner", "ANN@example.com");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ at: "2026-03-02T15:00:00Z", fromOwner: true, text: "Hello" });
  expect(stderr).toMatch(/^insula: skipped .*b: it has no date that can be read\n$/);
});

test("the listing shows local times, and no one else can steer the terminal", () => {
  const folder = folderOf({ a: mail({ Subject: "=?utf-8?Q?Hi=1B[2J?=" }, "Ring\x07\u202E me") });
  expect(insulaRead(folder, "--tz", "Europe/Paris").stdout).toBe(
    "2026-03-02 16:00  mail      Ann Lee <ann@example.com> · Hi[2J\n    Ring me\n\n1 message. Times are in Europe/Paris.\n",
  );
});

test.each([
  [["gone.mbox"], /gone\.mbox does not exist/],
  [["examples/week", "--tz", "Mars"], /not a time zone/],
  [["examples/week", "--date-order", "us"], /day-first, month-first/],
])("a wrong call exits 2 with its cause: %j", (args, cause) => {
  expect(insulaRead(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
});
