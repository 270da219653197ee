import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { DAY } from "../events/time.ts";
import { tellOwner } from "./tell-owner.ts";

const entry = { wake: "agent", whyILooked: "", whatINoticed: "", why: "" };

test("a subject starts again only after a week with no word on it", async () => {
  const { store, world } = await household({ start: "2026-03-02T12:00" });
  const news = { 0: "Disk at 80%", 6: "Ten gigabytes left", 7: "Writes fail", 12: "Host down", 13: "Full again" };
  const told = [];
  for (const [day, text] of Object.entries(news)) {
    const context = { store, settings: world.mind.settings, now: world.now + day * DAY };
    if ((await tellOwner(context, { origin: "wake", via: "note", subject: "disk", text, entry })).told) told.push(day);
  }
  expect(told).toEqual(["0", "6", "13"]);
});

test("a push that the door passed a second before quiet hours does not leave inside them", async () => {
  const dana = await household({ start: "2026-03-02T22:00:01" });
  const context = { store: dana.store, settings: dana.world.mind.settings, now: dana.instant("2026-03-02T21:59:59") };
  await tellOwner(context, { origin: "agent", via: "push", text: "The build is red.", entry });
  await dana.advanceTo("2026-03-03T12:00");
  expect(dana.pushes.map(({ at }) => at)).toEqual(["2026-03-03T07:00"]);
});
