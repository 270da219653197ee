import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { io, scratchFolder } from "../../test/stand-ins.ts";
import { pacesIn } from "../drives/owner/checklist.ts";
import { DEFAULT_DRIVES } from "../drives/table.ts";
import { HOUR } from "../events/time.ts";
import { polledChecklist, readChecklist } from "./checklist.ts";

test.each([
  ["- [ ] Check the queue (every 30m)", 30],
  ["## Every two hours", 120],
  ["* **Daily:** water the ferns", 1440],
  ["- Look at the build every half hour", 30],
  ["- Calendar: anything in the next two hours?", 120],
  ["- Events in the next 24-48h?", 2880],
  ["- Poll it every 1 minute", 5],
  ["- Don't forget the backups (every 6h)", 360],
  ["- Never write to me more than once every 30 minutes", undefined],
  ["- Read the daily report", undefined],
  ["- Read every message", undefined],
  ["<!-- - Old task (every 5m) -->", undefined],
])("the pace of %j is %s minutes", (line, minutes) => {
  expect(pacesIn(line)[0]?.minutes).toBe(minutes);
});

test("an interval on a line of its own belongs to the task above it", () => {
  const tasks = "tasks:\r\n- name: triage\r\n  interval: 45m\r\n  prompt: Sort the inbox";
  expect(pacesIn(tasks)).toEqual([{ minutes: 45, items: ["name: triage"] }]);
});

test("a checklist reads the same from UTF-16 and from a command, and a bad one names its fault", async () => {
  const file = join(scratchFolder(), "list.md");
  writeFileSync(file, Buffer.from("\uFEFF- Café", "utf16le"));
  expect(await readChecklist(file, io)).toBe("- Café");
  expect(await readChecklist({ command: ["/bin/echo", '{"a":{"b":"- Café"}}'], field: "a.b" }, io)).toBe("- Café");
  writeFileSync(file, Buffer.from("- Café", "latin1"));
  await expect(readChecklist(file, io)).rejects.toThrow("save it as UTF-8");
  writeFileSync(file, "x".repeat(16_001));
  await expect(readChecklist(file, io)).rejects.toThrow("shorten it");
});

test("every wake carries the checklist whole as it then reads, and a line keeps its own pace but for the night", async () => {
  const file = join(scratchFolder(), "HEARTBEAT.md");
  const list = "Never send mail without asking.\n\n- Servers\n  - db1\n  - db2\n- Anything in the next two hours?";
  writeFileSync(file, list);
  const wakes = [];
  const agent = { wake: async (wake) => wakes.push(wake) && { status: "sent" } };
  const listeners = [{ ...polledChecklist(file, io), everyMs: 2 * HOUR, longestBackOffMs: 2 * HOUR }];
  const settings = { drives: { anxiety: DEFAULT_DRIVES.anxiety } };
  const dana = await household({ start: "2026-03-02T17:00", agent, listeners, settings });
  await dana.advanceTo("2026-03-03T08:00");
  expect(wakes.map(({ at }) => at)).toEqual(
    ["02T19:00", "02T21:00", "03T07:00"].map((at) => dana.instant(`2026-03-${at}`)),
  );
  expect(wakes[0].prompt).toMatch(/EVERY_2H.*\n- Anything in the next two hours\?\n/s);
  await dana.happens({ type: "outcome", signal: "every_2h", outcome: "acknowledged" });
  await dana.happens({ type: "reading", sensor: "errors", value: 1 });
  expect(wakes[3].prompt).toContain(`Its tasks can wait, unless they are named above.\n\n${list}`);

  writeFileSync(file, "- Feed the cat");
  await dana.advanceTo("2026-03-03T10:00");
  rmSync(file);
  wakes.length = 0;
  await dana.advanceTo("2026-03-03T14:00");
  await dana.happens({ type: "reading", sensor: "errors", value: 1 });
  expect(wakes).toMatchObject([{ prompt: expect.stringMatching(/\n\n- Feed the cat$/) }]);
});
