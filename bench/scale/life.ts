import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Message } from "../../src/events/event.ts";
import { mindSettings } from "../../src/run/daemon/edges.ts";
import { openHomeStore } from "../../src/run/home/home-store.ts";
import { VirtualMind } from "../../src/run/virtual-mind.ts";
import { loadConfig } from "../../src/settings/load.ts";

const CHATS = 40;
const SMALL_TALK = [
  "That was a lovely afternoon, and the children slept all the way home.",
  "I saw the photos from the lake. The light was wonderful.",
  "Ha, that is exactly what my brother said about the new place.",
  "We finally finished painting the hall, and it looks much brighter.",
  "The match was close until the last ten minutes.",
  "It rained the whole time, but nobody seemed to mind.",
  "Good to hear. Say hello to everyone from us.",
];

/** The nth line of a life in forty chats. A fifth are the owner's, and one in a hundred asks them for something. */
export function nthLine(n: number, at: number): Message & { fromOwner: boolean } {
  const thread = `+120255501${String(n % CHATS).padStart(2, "0")}`;
  const fromOwner = n % 5 === 4;
  const talk = SMALL_TALK[n % SMALL_TALK.length];
  const text = n % 100 === 1 ? `Dana, can you send me invoice ${n} by tomorrow?` : `${talk} (${n})`;
  return {
    type: "message",
    id: `m${n}`,
    at,
    source: "sms",
    thread,
    from: fromOwner ? "Dana" : thread,
    fromOwner,
    text,
  };
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "insula-bench-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** The real mind on a home's real store, noticing, on a virtual clock. It does not wait for the disk. */
export async function mindIn(home: string, startAt: number, passed: Record<string, unknown> = {}) {
  const { store, database, close } = await openHomeStore(home);
  if (!database) throw new Error("A home's store lies in a file.");
  database.pragma("synchronous = OFF");
  const config = loadConfig({ INSULA_HOME: home }, { owner: "Dana", tz: "UTC", proactivity: "notice", ...passed });
  return { world: new VirtualMind({ store, settings: mindSettings(config) }, startAt), store, database, close };
}

export async function cpuMsOf(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export const rounded = (value: number): number => Number(value.toPrecision(3));

/** Calls a route of a daemon that a benchmark started. */
export async function ask({ url, token }: { url: string; token: string }, path: string, body?: unknown) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", connection: "close" };
  const response = await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  return text.startsWith("{") ? JSON.parse(text) : text;
}
