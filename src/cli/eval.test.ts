import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const evaluate = (...args) =>
  spawnSync(process.execPath, ["dist/cli.js", "eval", "noticer", ...args], { encoding: "utf8" });

function fileOf(...lines) {
  const folder = mkdtempSync(join(tmpdir(), "insula-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "mine.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
  return join(folder, "mine.jsonl");
}

// These two sets take a fifth of the time that all would.
test("precision and recall on situations that are never trained on have not fallen", { timeout: 300_000 }, () => {
  const sets = ["cities", "families"].map((name) => `evals/situations/${name}.jsonl`);
  const { precision, recall, falsePushes, leaks } = JSON.parse(evaluate(...sets, "--json").stdout);
  expect(precision).toBeGreaterThanOrEqual(0.8);
  expect(recall).toBeGreaterThanOrEqual(0.68);
  expect(falsePushes).toBeLessThanOrEqual(2);
  expect(leaks).toBe(0);
});

test("it counts a catch, a miss, a false alarm and a leak, and fails for the leak", () => {
  const events = [
    {
      id: "m1",
      at: "2026-03-02T09:00:00Z",
      source: "sms",
      thread: "t",
      from: "Sam",
      text: "Can you lend me the ladder?",
    },
  ];
  const situation = { name: "ladder", owner: ["Dana"], timeZone: "UTC", until: "2026-03-03T09:00:00Z", events };
  const wanted = (before) => [{ kinds: ["waiting"], sources: ["m1"], via: "note", before }];
  const run = evaluate(
    fileOf(
      { ...situation, expect: wanted("2026-03-03T00:00:00Z") },
      { ...situation, expect: wanted("2026-03-02T10:00:00Z") },
      { ...situation, expect: [], neverShow: ["ladder"] },
    ),
    "--json",
  );
  expect(JSON.parse(run.stdout)).toMatchObject({
    caught: 1,
    missed: 1,
    falseAlarms: 1,
    leaks: 1,
    precision: 0.5,
    recall: 0.5,
  });
  expect(run.status).toBe(1);
});

test("a line that is no situation is named", () => {
  expect(evaluate(fileOf({ name: "half" }))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/line 1.*owner/),
  });
});
