import { DEFAULT_DRIVES, type DriveTable } from "../../drives/table.ts";
import { UsageError } from "../../events/errors.ts";
import type { Event } from "../../events/event.ts";
import { ownerKnownAs } from "../../events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../../events/quiet-hours.ts";
import { DAY, HOUR, utc, wallTime } from "../../events/time.ts";
import type { Agent } from "../../mind/edges/agent.ts";
import { looseEnds } from "../../mind/loose-ends/list.ts";
import type { MindEvent, Proactivity } from "../../mind/mind.ts";
import { inMoment } from "../../mind/moment.ts";
import type { ReadResult } from "../../readers/read-paths.ts";
import { scratchStore } from "../../store/engines/sqlite.ts";
import type { Store } from "../../store/store.ts";
import { closeStore } from "../../store/store.ts";
import { extractorHere, extractorsOnSpareCores } from "../extractors.ts";
import { VirtualMind } from "../virtual-mind.ts";
import { Participants } from "./guess-owner.ts";
import { readingAhead } from "./reading-ahead.ts";
import { type Budget, chargeRun, dryRun, remainingUsd } from "./rehearsal.ts";
import { type Replayed, type Tally, whatHappened } from "./replayed.ts";
import { staging } from "./staging.ts";

export interface ReplayOptions {
  zone: string;
  /** Guessed when there is none. */
  owner?: string[];
  from?: number;
  until?: number;
  proactivity?: Proactivity;
  agent?: boolean;
  /** Without one, no model is called. */
  budget?: Budget;
  /** Without one, the model that ships. */
  extractorFolder?: string;
  seed?: number;
  tickMs?: number;
  /** An empty one, in place of the scratch store. It is closed at the end. */
  store?: Store;
  /** The id of a message to account for. */
  explain?: string;
  drives?: DriveTable;
  /** One line for each skipped record, doubt or guess. */
  warn?: (line: string) => void;
  onProgress?: (done: number, inAll: number) => void;
}

const RUNS_ON_MS = 48 * HOUR;
const MOST_LOOSE_ENDS = 200;

// A stray mail from 1993 must not cost thirty years of signals. Past this, with no event, the drives sleep.
const LONGEST_SILENCE_MS = 35 * DAY;

const HISTORY_IGNORES = new Set<Event["type"]>(["reading", "outcome", "boost"]);

export const pretendAgent: Agent = { wake: async () => ({ status: "sent", outcome: "acknowledged" }) };

async function stage(results: AsyncIterable<ReadResult> | Iterable<ReadResult>, warn: (line: string) => void) {
  const read = {
    staged: staging(),
    cast: new Participants(),
    entries: new Set<string>(),
    events: 0,
    skipped: 0,
    firstAt: Infinity,
    lastAt: -Infinity,
  };
  for await (const result of results) {
    if ("event" in result) {
      const { event } = result;
      read.staged.add(event);
      if (event.type === "message") read.cast.add(event);
      if (event.type === "calendar") read.entries.add(event.id);
      read.events += 1;
      read.firstAt = Math.min(read.firstAt, event.at);
      read.lastAt = Math.max(read.lastAt, event.at);
    } else {
      if ("skipped" in result) read.skipped += 1;
      warn("skipped" in result ? result.skipped : result.warning);
    }
  }
  return read;
}

function identitiesOf(participants: Participants, given: string[], warn: (line: string) => void): string[] {
  if (given.length > 0) return participants.withName(given);
  const { identities, rival } = participants.guessOwner();
  const you = identities.join(", ");
  if (rival) warn(`Not sure who you are: guessed ${you}, but it could be ${rival}. Say who you are with --owner.`);
  else if (you) warn(`Guessed that you are ${you}. If not, say who you are with --owner.`);
  else if (!participants.isEmpty) warn("Could not tell who you are. Say so with --owner.");
  return identities;
}

function spanOf(options: ReplayOptions, { firstAt, lastAt }: { firstAt: number; lastAt: number }) {
  const from = options.from ?? Math.min(firstAt, options.until ?? firstAt);
  const until = options.until ?? Math.max(lastAt, from) + RUNS_ON_MS;
  if (until < from) throw new UsageError(`--until (${utc(until)}) is before --from (${utc(from)}). Swap them.`);
  return Number.isFinite(from) ? { from, until } : { from: 0, until: 0 };
}

/** Gives the mind one instant's events. One that it refuses is skipped, and the rest go in. */
async function hand(world: VirtualMind, events: Event[], history: boolean, tally: Tally, warn: (line: string) => void) {
  const messages = events.filter((event) => event.type === "message");
  for (const event of events) {
    if (event.type === "message" || (history && HISTORY_IGNORES.has(event.type))) continue;
    await world.receive([event]).catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
      tally.skipped += 1;
      warn(`Skipped the event at ${utc(event.at)}: ${error.message}`);
    });
  }
  if (messages.length === 0) return;
  const { accepted } = await world.receive(messages, { history });
  const { day } = wallTime(world.now, world.mind.settings.zone);
  tally.messages += accepted;
  if (!history) tally.messagesByDay.set(day, (tally.messagesByDay.get(day) ?? 0) + accepted);
}

/** Runs the real mind over events on a virtual clock, in a scratch store. Nothing is sent. */
export async function replay(
  results: AsyncIterable<ReadResult> | Iterable<ReadResult>,
  options: ReplayOptions,
): Promise<Replayed> {
  const { zone, proactivity = "notice", seed = 1, warn = () => {} } = options;
  const read = await stage(results, warn);
  const store = options.store ?? (await scratchStore());
  const others = extractorsOnSpareCores(options.extractorFolder, proactivity === "off" ? 0 : read.events);
  try {
    const identities = identitiesOf(read.cast, options.owner ?? [], warn);
    const span = spanOf(options, read);
    const tally: Tally = {
      messages: 0,
      entries: read.entries.size,
      skipped: read.skipped,
      messagesByDay: new Map(),
      signals: [],
      wakes: 0,
    };
    const watch = (mindEvent: MindEvent) => {
      if (mindEvent.type === "signal") tally.signals.push(mindEvent);
      if (mindEvent.type === "act" && mindEvent.kind === "wake") tally.wakes += 1;
    };
    const owner = ownerKnownAs(identities);
    const settings = {
      owner,
      zone,
      proactivity,
      seed,
      showsAnswers: true,
      hasSources: !read.cast.isEmpty || read.entries.size > 0,
      quietHours: DEFAULT_QUIET_HOURS,
      drives: options.drives ?? DEFAULT_DRIVES,
      dailyWakes: 48,
      runCapUsd: remainingUsd(options.budget),
    };
    const agent = options.agent ? pretendAgent : undefined;
    const { extractor, through } = readingAhead(extractorHere(options.extractorFolder), others, {
      owner,
      zone,
      ...span,
    });
    const world = new VirtualMind(
      { store, settings, extractor, ...dryRun(options.budget), agent, watch },
      span.from,
      options.tickMs,
    );

    let done = 0;
    for (const events of through(read.staged.inOrder())) {
      const { at } = events[0];
      if (at > span.until) break;
      if (at - world.now > LONGEST_SILENCE_MS) {
        await world.runUpTo(world.now + LONGEST_SILENCE_MS);
        await world.dozeUntil(at);
      }
      await world.runUpTo(at);
      await hand(world, events, at < span.from, tally, warn);
      done += events.length;
      options.onProgress?.(done, read.events);
    }
    await world.runThrough(span.until);
    const open = await inMoment(world.mind, world.now, (moment) => looseEnds(moment, { limit: MOST_LOOSE_ENDS }));
    return await whatHappened(
      store,
      {
        looseEnds: open,
        ...tally,
        ...span,
        ...(await chargeRun(store, options.budget)),
        identities,
        zone,
        proactivity,
      },
      options.explain,
    );
  } finally {
    for (const other of others) other.close();
    read.staged.close();
    await closeStore(store);
  }
}
