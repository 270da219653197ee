import { z } from "@hono/zod-openapi";
import { UsageError } from "../../events/errors.ts";
import { type Event, toWire } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { EXAMPLE } from "../../run/example/owner.ts";
import type { Export, ReplayContext } from "../../run/replay/in-child.ts";
import type { ReplayScope } from "../../set-up/interview.ts";
import { Refusal } from "../refusals.ts";
import { looseEndList } from "../routes/loose-ends.ts";
import { source } from "../routes/today.ts";
import { json, problem, REFUSALS, type Routes, time } from "../routes.ts";
import type { AppContext } from "./context.ts";

const MOST_WORDS = 200;
const MOST_WARNINGS = 5;

export const replayed = z.object({
  timeZone: z.string(),
  owner: z.array(z.string()),
  ownerIsGuessed: z.boolean(),
  rival: z.string().nullable().describe("Someone who fits the guess nearly as well."),
  messages: z.int(),
  calendarEntries: z.int(),
  skipped: z.int(),
  noticed: z.int(),
  told: z.int(),
  words: z
    .array(
      z.object({ at: time, via: z.string(), text: z.string(), line: z.string().nullable(), sources: z.array(source) }),
    )
    .describe("The last 200."),
  silences: z.array(z.object({ reason: z.string(), count: z.int() })),
  until: time.nullable(),
  looseEnds: looseEndList.describe("What was open then: the first 200 of each group."),
  warnings: z.array(z.string()).describe("The first five."),
});

export type Replay = z.output<typeof replayed>;

const tooLarge = () =>
  new Refusal("too_large", 'The app takes a file of 200 MiB at most. Run "insula replay" on a larger one.');

async function* withinLimit(body: AsyncIterable<Uint8Array> | null) {
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > LIMITS.droppedBytes) throw tooLarge();
    yield chunk;
  }
}

function counted(reasons: string[]): Replay["silences"] {
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
}

/** Without an export, the example week. */
async function shown(given: Export | undefined, how: ReplayContext): Promise<Replay> {
  const { report, warnings } = await (await import("../../run/replay/in-child.ts")).replayInChild(given, how);
  const told = new Set(report.told.map(({ noticing }) => noticing));
  const untold = report.noticings.filter(({ id }) => !told.has(id));
  return {
    timeZone: given?.zone ?? EXAMPLE.zone,
    owner: report.owner,
    ownerIsGuessed: given?.owner.length === 0,
    rival: /but it could be (.*)\. Say who/.exec(warnings.join("\n"))?.[1] ?? null,
    messages: report.messages,
    calendarEntries: report.calendarEntries,
    skipped: report.skipped,
    noticed: report.noticings.length,
    told: report.told.length,
    words: report.told
      .slice(-MOST_WORDS)
      .map(({ at, via, text, line = null, sources = [] }) => ({ at, via, text, line, sources })),
    silences: counted(untold.flatMap(({ decisions }) => decisions.at(-1)?.reason ?? [])),
    until: report.until,
    looseEnds: report.looseEnds,
    // A guess at the owner is in `owner`.
    warnings: warnings.filter((line) => !line.includes("--owner")).slice(0, MOST_WARNINGS),
  };
}

export function replayEvents(events: Event[], scope: ReplayScope, how: ReplayContext): Promise<Replay> {
  async function* lines() {
    for (const event of events) yield Buffer.from(`${JSON.stringify(toWire(event))}\n`);
  }
  return shown({ name: "mail.jsonl", bytes: lines(), ...scope }, how);
}

const plain = (mostBytes: number) =>
  z.string().refine((text) => Buffer.byteLength(text) <= mostBytes && !/\p{Cc}/u.test(text), "must be one short line");

/** It has a limit of its own, and so goes before the one that all other requests share. */
export function replayRoute(routes: Routes, { isShared, extractorFolder }: AppContext): void {
  let busy = false;
  routes.openapi(
    {
      method: "post",
      path: "/api/replay",
      summary: "Replay the file in the body, keeping nothing",
      request: {
        query: z.object({
          name: plain(250).optional().describe("The file's name. Without one, the example week is replayed."),
          owner: plain(500).default("").describe("Who the owner is in it, with commas between. Else it is guessed."),
        }),
      },
      responses: {
        200: json("What would have been said.", replayed),
        413: problem("Over 200 MiB."),
        429: problem("Another replay is running."),
        ...REFUSALS,
      },
    },
    async (context) => {
      const { name, owner } = context.req.valid("query");
      if (name && isShared)
        throw new UsageError('A shared server replays no file. Run "insula replay" on your own machine.');
      if (Number(context.req.header("content-length")) > LIMITS.droppedBytes) throw tooLarge();
      const zone = await context.var.mind.timeZone();
      if (busy) throw new Refusal("busy", "Another replay is running. Try again when it has ended.");
      busy = true;
      const { body, signal } = context.req.raw;
      const names = owner.split(",").flatMap((who) => who.trim() || []);
      const given = name ? { name, zone, owner: names, bytes: withinLimit(body) } : undefined;
      const answer = await shown(given, { signal, extractorFolder: extractorFolder() }).finally(() => {
        busy = false;
      });

      return context.json(answer, 200);
    },
  );
}
