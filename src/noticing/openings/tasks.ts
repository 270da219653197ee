import { bestChance, chanceOf, type Finding, type Label } from "../../extraction/findings.ts";
import type { Span } from "../../extraction/span.ts";
import {
  type AnalysedMessage,
  LIKELY,
  labelled,
  type Opening,
  pooled,
  quoteAround,
  surest,
  type TimeInSentence,
  timesOf,
  whenOf,
} from "../analysed-message.ts";
import { SURE_ENOUGH } from "../noticing.ts";
import { amountIn } from "./amount.ts";

const MOST_DEADLINES = 3;
// An undated ask beside a dated one is mostly the same matter.
const SURELY_ANOTHER = 0.9;

const NEARBY = 40;

/** The characters between two stretches. */
const gap = (one: Span, other: Span) =>
  one.part === other.part ? Math.max(one.start - other.end, other.start - one.end) : Number.POSITIVE_INFINITY;

function opening({ message }: AnalysedMessage, all: Finding[], about: Finding[], labels: Label[], sentence?: Finding) {
  const quoted = sentence ?? surest(about, ...labels);
  const amount = amountIn(message, all, about);
  return {
    sure: pooled(all, ...labels),
    quote: quoted && quoteAround(message, quoted, about),
    amount: amount?.span,
    money: bestChance(about, "pay") >= ((amount?.owed ?? 0) >= LIKELY ? 0.15 : LIKELY) || undefined,
  };
}

/** One limit a sentence and a day. A bill's later dates are what follows from missing its first. */
function separate(limits: TimeInSentence[], isBill: boolean): TimeInSentence[] {
  const firsts = limits.filter(
    ({ sentence, time }, index) =>
      limits.findIndex((one) => one.sentence === sentence || one.time.day === time.day) === index,
  );
  return firsts.slice(0, isBill ? 1 : MOST_DEADLINES);
}

/** An opening for each limit ahead that the sentences with these labels name. */
function dated(analysed: AnalysedMessage, all: Finding[], kind: Opening["kind"], labels: Label[]): Opening[] {
  const about = labelled(all, SURE_ENOUGH.listed, ...labels);
  if (about.length === 0) return [];
  const ahead = (sentences: Finding[], role: "limit" | "at" = "limit") =>
    timesOf(sentences, role).filter(({ time }) => time.at > analysed.message.at);
  const limited = ahead(about);
  // What must be done "for Friday's meeting" closes when that starts.
  const own = limited.length > 0 ? limited : ahead(labelled(about, 0.4, "due"), "at");
  // The date of a bill or a form often stands in a row of its own.
  const owed = labelled(about, LIKELY, "due", "account");
  const rows = all.filter((one) => chanceOf(one, "due") >= 0.1 || owed.some((other) => gap(one, other) < NEARBY));
  const beside = owed.length > 0 ? ahead(rows).slice(0, 1) : [];
  const limits = separate(own.length > 0 ? own : beside, bestChance(about, "pay") >= LIKELY);
  return limits.map(({ sentence, time }) => {
    const its = limits.length > 1 ? [sentence] : about;
    const found = opening(analysed, limits.length > 1 ? its : all, its, labels, own.length > 0 ? sentence : undefined);
    const change = chanceOf(sentence, "moved") >= LIKELY ? ("moved" as const) : undefined;
    return { kind, ...found, closes: whenOf(time), change };
  });
}

function undated(
  analysed: AnalysedMessage,
  all: Finding[],
  kind: Opening["kind"],
  label: Label,
  taken: Opening[],
): Opening[] {
  const isNear = (sentence: Finding) =>
    taken.some(({ quote }) => quote?.part !== sentence.part || gap(sentence, quote) < NEARBY);
  const isDated = (sentence: Finding) => chanceOf(sentence, "due") >= LIKELY || sentence.times.length > 0;
  const about = labelled(all, taken.length > 0 ? SURELY_ANOTHER : SURE_ENOUGH.listed, label).filter(
    (sentence) => !isNear(sentence) && (taken.length === 0 || !isDated(sentence)),
  );
  if (about.length === 0) return [];
  // An invitation needs its answer before it begins.
  const starts = kind === "waiting" ? timesOf([...about, ...labelled(all, LIKELY, "event")], "at") : [];
  const start = starts.find(({ time }) => time.at > analysed.message.at);
  return [{ kind, ...opening(analysed, all, about, [label]), closes: start && whenOf(start.time) }];
}

function both(
  analysed: AnalysedMessage,
  all: Finding[],
  kinds: [Opening["kind"], Opening["kind"]],
  label: Label,
): Opening[] {
  const withLimits = dated(analysed, all, kinds[0], [label]);
  return [...withLimits, ...undated(analysed, all, kinds[1], label, withLimits)];
}

/** What the owner promised, and what they asked of others. */
export const ownersTasks = (analysed: AnalysedMessage, all: Finding[]): Opening[] => [
  ...both(analysed, all, ["deadline", "promise"], "promise"),
  ...both(analysed, all, ["awaiting", "awaiting"], "ask").slice(0, 1),
];

function troubleWithAccount(analysed: AnalysedMessage, all: Finding[]): Opening[] {
  const account = labelled(all, SURE_ENOUGH.listed, "account");
  if (account.length > 0) return [{ kind: "account", ...opening(analysed, all, account, ["account"]) }];
  // A bill whose date could not be read is not lost, and is no reason for a word.
  const bill = labelled(labelled(all, SURE_ENOUGH.note, "due"), LIKELY, "pay");
  if (bill.length === 0 || timesOf(bill, "limit").length > 0) return [];
  return [{ kind: "account", ...opening(analysed, all, bill, ["due"]), sure: SURE_ENOUGH.listed }];
}

/** What someone else's message leaves the owner to do, and what it promises them. */
export function tasksFromOthers(analysed: AnalysedMessage, sentences: Finding[]): Opening[] {
  const paysItself = bestChance(sentences, "autopay") > Math.max(LIKELY, bestChance(sentences, "account"));
  const all = paysItself ? sentences.filter((one) => chanceOf(one, "pay") < LIKELY) : sentences;
  const fromPerson = (analysed.findings.sender?.person ?? 0) >= 0.25;
  // The time of a promise is the writer's to keep, and what is asked of a group is nobody's in particular.
  const isOwners = (one: Finding) =>
    !(fromPerson && analysed.findings.bystander) &&
    chanceOf(one, "promise", "elsewhere") < Math.max(LIKELY, chanceOf(one, "ask"));
  const owners = all.filter(isOwners);
  const deadlines = dated(analysed, owners, "deadline", fromPerson ? ["due", "ask", "account"] : ["due", "account"]);
  const asks = fromPerson ? undated(analysed, owners, "waiting", "ask", deadlines) : [];
  const owed = [...deadlines, ...asks];
  return [
    ...(owed.length > 0 ? owed : troubleWithAccount(analysed, owners)),
    ...(fromPerson && !analysed.findings.bystander
      ? both(analysed, all, ["awaiting", "awaiting"], "promise").slice(0, 1)
      : []),
  ];
}
