import { utc } from "../../events/time.ts";
import { firstWordAhead } from "../../gate/ahead.ts";
import type { Lesson } from "../../gate/lessons.ts";
import { vetoOf } from "../../gate/veto.ts";
import { isOwnersWords } from "../../noticing/analysed-message.ts";
import { nameAt, restsOn, wordingOf } from "../../noticing/wording.ts";
import { lessonsOf } from "../../store/noticed/lessons.ts";
import { type OpenNoticing, openNoticings } from "../../store/noticed/open.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { wordsAbout } from "../../store/said/words.ts";
import { gateFacts } from "../judging/facts.ts";
import type { StoreContext } from "../moment.ts";
import { type Draft, draftFor } from "./drafts.ts";
import type { Group } from "./shown.ts";

export interface LooseEnd {
  id: string;
  kind: string;
  group: Group;
  who: string;
  /** The sender's own sentence. */
  quote: string;
  /** Who, what, when and how much, as a note would say it. */
  text: string;
  /** A mail's subject, or a chat's name. */
  title: string | null;
  amount: string | null;
  closesAt: string | null;
  /** `closesAt` is the midnight that ends a day. */
  allDay: boolean;
  /** The ids of its messages and calendar entries. */
  sources: string[];
  /** The owner wrote the sentence. */
  fromOwner: boolean;
  toldAt: string | null;
  snoozedUntil: string | null;
  /** When Insula means to speak of it, if nothing happens before then. */
  speaks: { at: string; via: "note" | "push" } | null;
  /** Why a second opinion keeps it from being told. */
  veto: string | null;
  draft: Draft | null;
}

type Read = Omit<LooseEnd, "speaks">;

/** What sorts a loose end. The rest costs queries, and is read only for those that are searched or shown. */
interface Entry extends Pick<LooseEnd, "id" | "kind" | "group"> {
  closesAt: number | null;
  read(): Promise<Read>;
  speaks(): Promise<LooseEnd["speaks"]>;
}

const MOST_HOLDS = 8;

async function nextWord(moment: StoreContext, open: OpenNoticing, lessons: Lesson[]): Promise<LooseEnd["speaks"]> {
  if ((moment.settings.proactivity !== "notice" && !open.noticing.asked) || open.dueAt === null) return null;
  const reach = { fromAt: Math.max(moment.now, open.dueAt), mostHolds: MOST_HOLDS };
  const word = await firstWordAhead((now) => gateFacts({ ...moment, now }, open, lessons), reach);
  return word ? { ...word, at: utc(word.at) } : null;
}

const orNull = (at: number | null | undefined) => (typeof at === "number" ? utc(at) : null);

function entryOf(moment: StoreContext, open: OpenNoticing, lessons: Lesson[]): Entry {
  const { store, settings, now } = moment;
  const { noticing, snoozedUntil = now } = open;
  const { id, closesAt, allDay = false, place, sources, asked } = noticing;
  const kind = asked === "reminder" ? asked : noticing.kind;
  const group = snoozedUntil > now ? "snoozed" : kind === "awaiting" ? "theirs" : "yours";
  async function read(): Promise<Read> {
    const cited = await citedBy(store, noticing);
    const { claim, line, amount = null } = wordingOf(noticing, cited, settings.zone);
    const { source, evidence } = restsOn(noticing, cited);
    return {
      id,
      kind,
      group,
      who: nameAt(place),
      // The line around a secret may hold more of it than ingest knew.
      quote: kind === "secret" ? claim : line || claim,
      text: claim,
      title: kind === "secret" ? null : (place.title ?? null),
      amount,
      closesAt: orNull(closesAt),
      allDay,
      sources: sources.map((source) => source.id),
      fromOwner: source?.type === "message" && isOwnersWords(source, evidence?.quote),
      toldAt: orNull((await wordsAbout(store, id)).at(-1)?.at),
      snoozedUntil: group === "snoozed" ? utc(snoozedUntil) : null,
      veto: vetoOf(noticing) ?? null,
      draft: await draftFor(store, noticing, cited),
    };
  }
  return { id, kind, group, closesAt, read, speaks: () => nextWord(moment, open, lessons) };
}

const closing = ({ closesAt }: Entry) => closesAt ?? Number.MAX_SAFE_INTEGER;

/** Soonest first, and then those with no time, newest first. */
async function entries(moment: StoreContext): Promise<Entry[]> {
  const lessons = await lessonsOf(moment.store);
  const noticed = (await openNoticings(moment.store, moment.now)).map((open) => entryOf(moment, open, lessons));
  return noticed.sort((a, b) => closing(a) - closing(b));
}

/** The kind of each that is open. */
export const openKinds = async (moment: StoreContext): Promise<string[]> =>
  (await entries(moment)).map(({ kind }) => kind);

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

async function those(all: Entry[], fits: (end: Read) => boolean): Promise<Entry[]> {
  const found: Entry[] = [];
  for (const entry of all) if (fits(await entry.read())) found.push(entry);
  return found;
}

export interface LooseEndQuery {
  /** Words that must all be there. */
  q?: string;
  /** The most to give of each group. */
  limit?: number;
  only?(end: Pick<Entry, "id" | "kind" | "group" | "closesAt">): boolean;
  /** Only those whose sentence the owner wrote, or did not. */
  fromOwner?: boolean;
}

/** All that is open, told or not. `counts` takes no notice of the limit. */
export async function looseEnds(moment: StoreContext, query: LooseEndQuery = {}) {
  const { q = "", limit = Infinity, only = () => true, fromOwner } = query;
  const words = folded(q).split(/\s+/).filter(Boolean);
  function fits(end: Read): boolean {
    const whole = folded([end.kind, end.text, end.quote, end.who, end.title].join(" "));
    return end.fromOwner === (fromOwner ?? end.fromOwner) && words.every((word) => whole.includes(word));
  }
  const all = (await entries(moment)).filter(only);
  const counts: Record<Group, number> = { yours: 0, theirs: 0, snoozed: 0 };
  const items: LooseEnd[] = [];
  for (const entry of words.length > 0 || fromOwner !== undefined ? await those(all, fits) : all) {
    counts[entry.group] += 1;
    if (counts[entry.group] <= limit) items.push({ ...(await entry.read()), speaks: await entry.speaks() });
  }
  return { items, counts };
}

export type LooseEnds = Awaited<ReturnType<typeof looseEnds>>;
