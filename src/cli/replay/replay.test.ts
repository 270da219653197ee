import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "insula-replay-"));
afterAll(() => rmSync(folder, { recursive: true }));

const insula = (...args) =>
  spawnSync(process.execPath, ["dist/cli.js", ...args], {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
    maxBuffer: 1 << 26,
  });
const report = (...args) => JSON.parse(insula("replay", ...args, "--json").stdout);

function file(name, ...events) {
  writeFileSync(
    join(folder, name),
    events.map((event) => (typeof event === "string" ? event : JSON.stringify(event))).join("\n"),
  );
  return join(folder, name);
}

const text = (id, at, from, words) => ({ id, at, source: "sms", thread: "t", from, text: words });
const ask = text("m1", "2026-03-02T15:00:00Z", "Sam", "Can you lend me the \u001b[31mladder?");
const AS_DANA = ["--owner", "Dana", "--tz", "UTC"];

test("the example week has one catch of each kind, and guessing the owner changes none of them", () => {
  const { told, noticings } = JSON.parse(insula("demo", "--json").stdout);
  const kinds = told.map(({ noticing }) => noticings.find(({ id }) => id === noticing).kind);
  expect(kinds.sort()).toEqual(["conflict", "deadline", "household", "secret", "travel", "waiting"]);
  const guessed = insula("replay", "examples/week", "--tz", "America/Chicago", "--json");
  expect(guessed.stderr).toContain("Guessed that you are Dana Whitlock");
  expect(JSON.parse(guessed.stdout).told).toEqual(told);
});

test("files in any order, and copies, give the same bytes", () => {
  const [a, b] = [file("a.jsonl", ask), file("b.jsonl", text("m2", "2026-03-03T15:00:00Z", "Dana", "Sure"))];
  const run = (...paths) => insula("replay", ...paths, ...AS_DANA, "--json").stdout;
  expect(run(b, a, a)).toBe(run(a, b));
});

test("history is stored and never noticed", () => {
  expect(report(file("old.jsonl", ask), ...AS_DANA, "--from", "2026-03-03")).toMatchObject({
    messages: 1,
    noticings: [],
  });
});

test("a broken record costs one line, and the rest are replayed", () => {
  const boost = { type: "boost", at: ask.at, signal: "hunger" };
  const run = insula("replay", file("broken.jsonl", ask, "{oops", boost), ...AS_DANA, "--json");
  expect(run.stderr).toMatch(/broken\.jsonl.*line 2.*\n.*unknown signal "hunger"/);
  expect(JSON.parse(run.stdout)).toMatchObject({
    messages: 1,
    skipped: 2,
    told: [{ via: "note", at: "2026-03-02T19:00:00Z" }],
  });
});

test("decades between two messages cost no more than a month, and a far deadline is still told", () => {
  const old = text("m0", "1993-03-01T15:00:00Z", "Sam", "Please send me the signed lease by 30 June.");
  const { signals, told } = report(file("decades.jsonl", old, ask), ...AS_DANA);
  expect(signals.length).toBeLessThan(6000);
  expect(told.map(({ at }) => at)).toEqual(["1993-06-29T09:00:00Z", "2026-03-02T19:00:00Z"]);
});

test("--explain accounts for every decision, or for one message, and prints no escape code of a sender's", () => {
  const path = file("explain.jsonl", ask, {
    ...text("m2", ask.at, "Shop", "40% off everything! Sale ends at midnight, shop now."),
    thread: "u",
    bulk: true,
  });
  const all = insula("replay", path, ...AS_DANA, "--explain").stdout;
  expect(all).toMatch(/15:00 {2}hold[\s\S]*settling[\s\S]*not-yet[\s\S]*19:00 {2}note/);
  expect(all).not.toContain("\u001b");
  expect(insula("replay", path, ...AS_DANA, "--explain", "m2").stdout).toContain("It reads like an advertisement");
});

test.each([
  [["--tz", "Mars/Olympus"], "not a time zone"],
  [["--until", "soon"], "Write it like"],
  [["--from", "2026-04-01", "--until", "2026-03-01"], "is before --from"],
  [["--seed", "x"], "whole number"],
  [["--proactivity", "loud"], "off, shadow, notice"],
  [["--explain", "m9"], 'No message with the id "m9"'],
  [["missing.mbox"], "missing.mbox"],
])("%j exits 2 with the cause", (args, cause) => {
  expect(insula("replay", file("one.jsonl", ask), ...args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
