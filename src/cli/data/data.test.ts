import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { openSqlite } from "../../sqlite/open.ts";

const line = (id) => ({ id, at: "2026-03-02T17:00:00Z", source: "sms", thread: "sam", from: "sam", text: "Lunch?" });
const refusal = (words) => ({ status: 2, stderr: expect.stringContaining(words) });

async function inUse() {
  const daemon = await runningDaemon();
  await daemon.post("/api/events", line("kept"));
  return { ...daemon, store: join(daemon.home, "insula.db"), insula: insulaWith({ INSULA_HOME: daemon.home }) };
}

test("a backup made beside the daemon takes the place of a damaged store, which is put aside", async () => {
  const { insula, post, stop, home, store } = await inUse();
  const { path } = JSON.parse((await insula("backup", "--json")).stdout);
  await post("/api/events", line("later"));
  expect(await insula("restore", path)).toMatchObject(refusal("Stop it first"));
  await stop();
  writeFileSync(store, "not a store any more");
  expect((await insula("restore")).stdout).toContain(path);
  const { replaced } = JSON.parse((await insula("restore", basename(path), "--json")).stdout);
  expect(readFileSync(replaced, "utf8")).toBe("not a store any more");
  expect((await (await runningDaemon({ home })).get("/api/messages")).items).toMatchObject([{ id: "kept" }]);
});

test("a backup overwrites nothing, and a file that is no sound backup replaces nothing", async () => {
  const { insula, stop, store } = await inUse();
  await stop();
  const before = readFileSync(store);
  const folder = scratchFolder();
  const { path } = JSON.parse((await insula("backup", folder, "--json")).stdout);
  expect(readdirSync(folder)).toEqual([basename(path)]);
  expect(await insula("backup", path)).toMatchObject(refusal("is there already"));
  expect(await insula("backup", join(folder, "no/such.db"))).toMatchObject(refusal("There is no folder"));

  openSqlite(join(folder, "other.db")).exec("create table recipes (name)").close();
  writeFileSync(join(folder, "cut.db"), readFileSync(path).subarray(0, 40_960));
  for (const [name, says] of [
    ["other.db", "not a backup"],
    ["cut.db", "is damaged"],
    ["missing.db", "There is no file"],
  ])
    expect(await insula("restore", join(folder, name))).toMatchObject(refusal(says));
  expect(readFileSync(store).equals(before)).toBe(true);
});

test("erase asks first, follows a link to the store, and leaves only what Insula did not write", async () => {
  const { insula, stop, home, store } = await inUse();
  await insula("backup");
  expect(await insula("erase", "--yes")).toMatchObject(refusal("Stop it first"));
  await stop();
  await insula("config", "set", "ntfyUrl", "https://ntfy.example.com/dana");
  const elsewhere = scratchFolder();
  renameSync(store, join(elsewhere, "moved.db"));
  symlinkSync(join(elsewhere, "moved.db"), store);
  writeFileSync(join(home, "notes.txt"), "mine");
  expect(await insula("erase")).toMatchObject(refusal("Add --yes"));
  expect(existsSync(store)).toBe(true);

  await insula("erase", "--yes", "--keep-settings");
  expect([readdirSync(home), readdirSync(elsewhere)]).toEqual([["notes.txt", "secrets.json"], []]);
  expect((await insula("erase", "--yes")).stdout).toContain("notes.txt");
  expect(readdirSync(home)).toEqual(["notes.txt"]);
});
