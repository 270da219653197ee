import { z } from "zod";
import { type CalendarEntry, instant } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY } from "../../events/time.ts";
import { CALENDAR, type Citation, KINDS, type Noticing, SURE_ENOUGH } from "../../noticing/noticing.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { cleaned, clipped } from "../quoting.ts";
import { BY_MODEL } from "./subjects.ts";

const MOST_A_BATCH = 10;

const found = z.object({
  kind: z.enum(KINDS),
  claim: z.string().trim().min(1).max(400),
  sources: z.array(z.string()).min(1).max(8),
  closes_at: instant.nullish(),
  changed: z.boolean().nullish(),
});

type Found = z.output<typeof found>;

const secret = z.object({
  kind: z.literal("secret"),
  value: z.string().trim().max(1500),
  sources: found.shape.sources,
});
const settled = z.object({ noticing: z.string(), by: z.string() });
const answer = z.object({ noticings: z.array(z.unknown()), settled: z.array(z.unknown()).nullish() });

/** What the model was shown. It can cite nothing else. */
export interface Shown {
  fresh: StoredMessage[];
  context: StoredMessage[];
  calendar: CalendarEntry[];
  open: Noticing[];
}

const citationOf = (cited: StoredMessage | CalendarEntry): Citation => ({
  source: cited.type === "message" ? cited.source : CALENDAR,
  id: cited.id,
});

function noticingFrom(data: Found | undefined, { fresh, context, calendar }: Shown, now: number): Noticing | string {
  if (!data) return "was malformed";
  const everything = [...fresh, ...context, ...calendar];
  const ids = [...new Set(data.sources)];
  const cited = ids.flatMap((id) => everything.find((one) => one.id === id) ?? []);
  if (cited.length < ids.length) return "cited what it was not shown";
  const messages = cited.filter((one) => one.type === "message").sort((a, b) => a.at - b.at);
  const newest = messages.findLast((message) => fresh.includes(message));
  if (!newest) return "cited nothing new";
  const { kind, closes_at: closesAt = null } = data;
  if (kind === "conflict" && cited.length < 2) return "was a conflict with one source";
  if (kind === "secret" && !newest.fromOwner) return "was a secret that you did not send";
  if (kind === "waiting" && (newest.fromOwner || newest.bulk)) return "had no person waiting";
  if (closesAt === null && (kind === "deadline" || kind === "household")) return "named no time";
  if (closesAt !== null && closesAt > now + 2 * 366 * DAY) return "closed years from now";

  const other = messages.findLast(({ fromOwner }) => !fromOwner);
  const place = {
    source: newest.source,
    thread: newest.thread,
    title: newest.threadName ?? newest.subject,
    person: other?.from ?? newest.to?.[0] ?? newest.thread,
    personName: other?.fromName,
    group: newest.group ?? false,
  };
  const id = BY_MODEL + stableId(kind, ...ids.toSorted());
  // The model may have named the secret wrongly, or in part, so neither its words nor the message's are repeated.
  const hidden = `You sent what looks like a secret to ${clipped(place.title ?? place.person, 60)}. You may want to change it.`;
  const claim = kind === "secret" ? hidden : cleaned(data.claim.replace(/\s+/g, " "));
  const times = { arrivedAt: newest.at, newestAt: newest.at, closesAt };
  return {
    id,
    subject: id,
    kind,
    wording: claim,
    sure: SURE_ENOUGH.push,
    sources: cited.map(citationOf),
    place,
    ...times,
    news: 0,
    change: data.changed ? "moved" : undefined,
  };
}

/** Undefined for an answer that is malformed as a whole. So is each of its parts that is. */
export function answerIn(text: string) {
  let json: unknown;
  try {
    json = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
  const { data } = answer.safeParse(json);
  if (!data) return undefined;
  const noticings = data.noticings.slice(0, MOST_A_BATCH);
  return {
    found: noticings.map((one) => found.safeParse(one).data),
    secrets: noticings.flatMap((one) => secret.safeParse(one).data ?? []),
    settled: (data.settled ?? []).map((one) => settled.safeParse(one).data),
  };
}

export type Answer = NonNullable<ReturnType<typeof answerIn>>;

/** The model's answer as checked noticings, the open ones that it shows settled, and why any were dropped. */
export function checked({ answer, shown }: { answer: Answer; shown: Shown }, now: number) {
  const results = answer.found.map((one) => noticingFrom(one, shown, now));
  const closed = answer.settled.flatMap((said): Noticing[] => {
    const noticing = shown.open.find(({ id }) => id === said?.noticing);
    const by = shown.fresh.find(({ id }) => id === said?.by);
    // A model may close what a model opened. The local noticings stand.
    return noticing?.id.startsWith(BY_MODEL) && by
      ? [{ ...noticing, settled: { how: "resolved", by: citationOf(by) } }]
      : [];
  });
  return {
    noticings: results.filter((result) => typeof result !== "string"),
    dropped: results.filter((result) => typeof result === "string"),
    closed,
  };
}
