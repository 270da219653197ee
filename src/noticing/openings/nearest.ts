import { chanceOf, type Finding, genuine, type Label } from "../../extraction/findings.ts";
import { sentencesOf as rangesIn } from "../../extraction/sentences.ts";
import { BODY, partOf, SUBJECT } from "../../extraction/span.ts";
import { type AnalysedMessage, LIKELY, type Opening, surest, timesOf, whenOf } from "../analysed-message.ts";
import type { Kind } from "../noticing.ts";
import { sentencesThatCount } from "./openings.ts";

/** By a sentence's label, the kind of what it opens with a time, and without one. */
type Kinds = Partial<Record<Label, [dated: Kind, undated: Kind]>>;

const OWN: Kinds = { promise: ["deadline", "promise"], ask: ["awaiting", "awaiting"] };
const OTHERS: Kinds = {
  ask: ["deadline", "waiting"],
  due: ["deadline", "waiting"],
  pay: ["deadline", "account"],
  account: ["deadline", "account"],
  promise: ["awaiting", "awaiting"],
  travel: ["travel", "waiting"],
  home: ["household", "waiting"],
};

/** Of a message in which nothing was found, the longest of its first sentences, which is seldom the greeting. */
function plainest({ message }: AnalysedMessage): Opening["quote"] {
  const part = message.text.trim() ? BODY : SUBJECT;
  const first = rangesIn(partOf(message, part), message.source === "mail").slice(0, 3);
  const [longest] = first.sort((a, b) => b.end - b.start - (a.end - a.start));
  return longest && { part, ...longest };
}

/** The nearest thing to a subject in any message, however unsure. A time counts if it is after `now`. */
export function nearestOpening(analysed: AnalysedMessage, now: number): Opening {
  const { message, findings } = analysed;
  const kinds = message.fromOwner ? OWN : OTHERS;
  const labels = Object.keys(kinds) as Label[];
  const all = sentencesThatCount(analysed);
  const best = surest(all, ...labels);
  const found = best && chanceOf(best, ...labels) > 0 ? best : undefined;
  const [label = "ask"] = found ? labels.toSorted((a, b) => chanceOf(found, b) - chanceOf(found, a)) : labels;
  const [dated, undated] = kinds[label] ?? ["deadline", "waiting"];
  const ahead = (sentences: Finding[], ...roles: ("limit" | "at")[]) =>
    timesOf(sentences, ...roles).find(({ time }) => time.at > now);
  const closes = ahead(found ? [found] : [], "limit", "at") ?? ahead(all, "limit");
  const [sum] = all.flatMap(({ sums }) => sums).sort((a, b) => b.owed - a.owed);
  return {
    // Travel and a visit are told only before a stated time.
    kind: !closes ? undated : closes.time.minute === undefined && dated !== "awaiting" ? "deadline" : dated,
    sure: found ? Math.min(chanceOf(found, ...labels), genuine(findings)) : 0,
    quote: found ? { part: found.part, start: found.start, end: found.end } : plainest(analysed),
    amount: sum && sum.owed >= LIKELY ? { part: sum.part, start: sum.start, end: sum.end } : undefined,
    money: (found && chanceOf(found, "pay") >= LIKELY) || undefined,
    closes: closes && whenOf(closes.time),
  };
}
