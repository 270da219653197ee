// The few questions that the list answers by itself. One is taken only when all of its words are accounted for.

import { civil, instantOf, wallTime } from "../../events/time.ts";
import type { StoreContext, TimeContext } from "../moment.ts";
import { listInWords, type Wordings } from "./in-words.ts";
import { type LooseEndQuery, looseEnds } from "./list.ts";

const MOST_OF_A_GROUP = 8;

const ASKED = {
  due: "(?:what is|what else is|is anything|is there anything|anything|what do i have|what have i got) (?:due|coming up)|what (?:do i (?:have|need) to|must i|should i) do|what needs doing",
  overdue: "(?:what is|is anything|is there anything|anything) (?:overdue|late)",
  promised:
    "what (?:did i promise|have i promised)(?: (?:to do|people|anyone))?|did i promise anything|(?:what are )?my promises",
  awaited:
    "(?:whom?|what) am i (?:still )?waiting (?:on|for)|am i (?:still )?waiting (?:on|for) any(?:one|body|thing)|who owes me(?: an? (?:answer|reply))?",
  owed: "who is (?:still )?waiting (?:on|for) me|whom? do i owe an? (?:answer|reply)",
  all: "(?:what are |show (?:me )?|list |send (?:me )?|any )?(?:my |the )?loose ends|what is (?:still )?open",
};

const SPANS = "today|tomorrow|this week|next week";
const PATTERNS = Object.entries(ASKED).map(
  ([about, pattern]) => [about as keyof typeof ASKED, new RegExp(`^(?:${pattern})(?: (${SPANS}))?$`)] as const,
);

export interface ListQuestion {
  about: keyof typeof ASKED;
  /** One of `SPANS`. */
  span?: string;
}

export function questionIn(text: string): ListQuestion | undefined {
  const plain = text
    .toLowerCase()
    .replace(/\b(what|who)['’]?s\b/g, "$1 is")
    .replace(/[\s?!.,/-]+/g, " ")
    .trim()
    .replace(/^(?:(?:hey|hi|ok|so|insula|please) )+| please$/g, "");
  for (const [about, pattern] of PATTERNS) {
    const found = pattern.exec(plain);
    if (found) return { about, span: found[1] };
  }
  return undefined;
}

/** What is due by tomorrow takes in today's too. A week ends with its Sunday. */
function endOf(span: string, now: number, zone: string): number {
  const { day } = wallTime(now, zone);
  const toSunday = (7 - civil(day).weekday) % 7;
  const ahead = { tomorrow: 1, "this week": toSunday, "next week": toSunday + 7 }[span] ?? 0;
  return instantOf({ day: day + ahead + 1, minute: 0 }, zone);
}

const NONE: Record<ListQuestion["about"], string> = {
  due: "I know of nothing that is due",
  overdue: "I know of nothing that is overdue",
  promised: "I know of no promise of yours that is open",
  awaited: "I know of nobody that you are waiting on",
  owed: "I know of nobody who is waiting on you",
  all: "I know of no loose end",
};

function wanted({ about, span }: ListQuestion, { now, settings }: TimeContext): LooseEndQuery {
  const byAt = about === "overdue" ? now : span && endOf(span, now, settings.zone);
  const inTime = (closesAt: number | null) => !byAt || (closesAt !== null && closesAt <= byAt);
  const isAsked = (kind: string) =>
    ({
      due: kind !== "awaiting",
      overdue: true,
      promised: kind === "promise" || kind === "deadline",
      awaited: kind === "awaiting",
      owed: kind === "waiting" || kind === "deadline",
      all: true,
    })[about];
  return {
    limit: MOST_OF_A_GROUP,
    only: ({ kind, closesAt }) => isAsked(kind) && inTime(closesAt),
    fromOwner: about === "promised" ? true : about === "owed" ? false : undefined,
  };
}

export async function answerFromList(moment: StoreContext, question: ListQuestion): Promise<Wordings[]> {
  const { settings, now } = moment;
  const lines = listInWords(await looseEnds(moment, wanted(question, moment)), now, settings.zone);
  if (lines.length > 0) return lines;
  if (settings.proactivity === "off") return [["Proactivity is off, so I am not reading your messages for that."]];
  return [[`${[NONE[question.about], question.span].filter(Boolean).join(" ")}.`]];
}
