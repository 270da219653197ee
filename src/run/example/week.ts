import type { Event } from "../../events/event.ts";
import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import { readPaths } from "../../readers/read-paths.ts";
import type { Config } from "../../settings/all.ts";
import { loadConfig } from "../../settings/load.ts";
import { mindSettings } from "../daemon/edges.ts";
import { openHomeStore } from "../home/home-store.ts";
import { pretendPhone } from "../replay/rehearsal.ts";
import { pretendAgent } from "../replay/replay.ts";
import { shipped } from "../shipped.ts";
import { VirtualMind } from "../virtual-mind.ts";
import { EXAMPLE } from "./owner.ts";

/** Wednesday morning, when the week has most to show. */
export const OPENS_AT = Date.parse("2026-03-18T10:40:00-05:00");
const BEGINS_AT = Date.parse("2026-03-11T00:00:00-05:00");
const READ_EVERY_MS = HOUR;

export const PRETEND_EDGES = { agent: pretendAgent, phone: pretendPhone };

export const EXAMPLE_SETTINGS = { owner: EXAMPLE.owner, tz: EXAMPLE.zone, proactivity: "notice" };

/** It reads no variable of the user's, so no source, channel or model of theirs can be reached. */
export const exampleConfig = (home: string): Config => loadConfig({ INSULA_HOME: home, INSULA_PORT: "0" });

/** What the week's files cannot hold: the dog's tablets, and a sensor that counts the last hour's personal mail. */
function* homeLife(files: Event[]): Generator<Event> {
  yield { type: "care", id: "biscuit", at: BEGINS_AT, title: "Biscuit’s tablet", slots: ["08:00", "20:00"] };
  for (let at = BEGINS_AT + 8 * HOUR + 6 * MINUTE; at < OPENS_AT; at += DAY / 2)
    yield { type: "dose", at, care: "biscuit" };
  const mail = files.filter(
    (one) => one.type === "message" && one.source === "mail" && !one.bulk && !EXAMPLE.owner.includes(one.from),
  );
  for (let at = BEGINS_AT; at < OPENS_AT; at += READ_EVERY_MS) {
    const value = mail.filter((one) => one.at <= at && one.at > at - READ_EVERY_MS).length;
    yield { type: "reading", at, sensor: "pending", value };
  }
}

/** Has the real mind live the example week in a home's store, up to an instant. */
export async function liveTheWeek(config: Config, until: number): Promise<void> {
  const files: Event[] = [];
  for await (const result of readPaths([shipped(EXAMPLE.folder)], { zone: EXAMPLE.zone }))
    if ("event" in result) files.push(result.event);
  const events = [...files, ...homeLife(files)].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);

  const { store, database, close } = await openHomeStore(config.home);
  try {
    database?.pragma("synchronous = OFF");
    const world = new VirtualMind({ ...PRETEND_EDGES, store, settings: mindSettings(config) }, BEGINS_AT);
    for (const event of events) {
      await world.runUpTo(event.at);
      await world.receive([event]);
    }
    await world.runThrough(until);
  } finally {
    await close();
  }
}
