import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/stand-ins.ts";
import { createDrives, openInsula } from "../index.ts";

test.each([
  ["drives", /09:\d\d {2}social: The pending count is 3\..*12:20 {2}anxiety/s],
  ["loop", /ANXIETY: The errors sensor reported 1\./],
])("the %s example runs, and ends by itself", (name, prints) => {
  expect(
    execFileSync(process.execPath, [`examples/library/${name}.mjs`], { encoding: "utf8", timeout: 30_000 }),
  ).toMatch(prints);
});

test("saved drives go on where they were", () => {
  const drives = createDrives({ now: 0 });
  drives.feel({ type: "boost", signal: "Drift" }, 0);
  expect(() => drives.feel({ type: "boost", signal: "hunger" }, 0)).toThrow("unknown signal");
  expect(createDrives({ now: 0, saved: drives.save() }).status(0).drive_pressures.drift.pressure).toBe(0.4);
});

test("an embedded loop holds its home until it stops", async () => {
  const home = scratchFolder();
  const first = await openInsula({ home });
  await first.send({ type: "quiet", hours: 1 });
  await expect(openInsula({ home })).rejects.toThrow("already running");
  await first.stop();
  const second = await openInsula({ home });
  expect((await second.status()).quiet_mode).toBe(true);
  await second.stop();
});
