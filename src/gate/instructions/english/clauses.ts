// One clause of an instruction. It is read whole, or not at all.
import { type Effect, LOUDER, QUIETER, type Rule, ruleOf, type Target, Unclear, type WrittenAt } from "../rule.ts";
import { isGroup, isTopic } from "../vocabulary.ts";
import { type FrameMatch, framesOf } from "./frames.ts";
import { periodsOf, type RulePeriod } from "./periods.ts";
import { type CalendarLength, lengthOf } from "./points.ts";
import { anywhere, whole } from "./spelling.ts";
import { conditionIn, targetsIn } from "./targets.ts";
import { hasOnly, type Phrase, phrasesIn, type Times, together } from "./times.ts";

/** Which standing rules or reminders to remove. */
export interface RuleRemoval {
  effects: readonly Effect[];
  about: Target[];
  /** Words of a reminder. */
  text?: string;
}

export type Clause =
  /** `same`: it is about whatever the clause before was. `leads`: its times stand first, and reach over what follows. */
  | { type: "rules"; rules: Rule[]; same?: boolean; leads?: boolean }
  /** "Only family". `rules` are what it means alone. */
  | { type: "only"; targets: Target[]; rules: Rule[] }
  /** "…but tell me about the trip". */
  | { type: "keep"; targets: Target[] }
  /** Where the owner is. */
  | { type: "away"; rules: Rule[] }
  | { type: "lift"; removal: RuleRemoval }
  | { type: "remark"; words: string };

const ANY_HOUR = anywhere(
  ",? ?(?:even (?:if its )?(?:at night|late at night|overnight|(?:in|during) (?:the (?:middle of the )?night|(?:my )?quiet hours)|the middle of the night|if im (?:asleep|sleeping)|at [1-4] ?am|(?:on|at) weekends)|day (?:or|and) night|(?:at )?any (?:hour|time)(?: of (?:the )?day(?: or night)?)?(?=,|$)|at all (?:hours|times)|24/7|no matter (?:what|when|the time|the hour)(?: time(?: its)?)?|whatever the (?:time|hour)|regardless of (?:the time|quiet hours))",
);
const EXCEPT =
  /,? (?:except(?: for)?|other than|apart from|aside from|besides|excluding|but not|(?=unless )|(?<=(?:thing|one|body) )but(?! (?:only|just)\b)|(?<=, )not(?! even))(?: |$|(?=unless ))/i;
const EVEN = /,? (?:not even|even|including) (?:for |about )?/i;
const THE_SAME = whole(
  "(?:(?:anything|everything|messages) )?(?:(?:about|from|in|for|of) )?(?:anything in )?(?:it|them|her|him|that|those|there)|(?:if|when|whenever) (?:he|she|they) \\w+(?: me)?",
);
const DUE =
  / (?:they are|its|they fall|it falls|is|are) due$| (?:renews|expires|leaves|departs)(?<! it \w+)$| (?:the|their) (?:due dates?|deadlines?)$| (?:they|it) (?:renews?|expires?|closes?|leaves?|departs?)$/i;
const AWAY = whole(
  "(?:im )?(?:going (?:to be )?)?(?:(away|off(?: work| sick)?|on (?:a )?(?:holiday|vacation|(?:annual |parental |sick |maternity |paternity )?leave|break|trip|pto)|out of (?:the )?(?:office|town|country)|ooo|travell?ing|abroad|offline|off (?:the )?grid|camping|out(?: sick)?|sick|(?:holiday|vacation|away) mode|at (?:an? |the )?(?:conference|wedding|retreat|festival)|on a (?:work|business) trip)|let me sleep(?: in)?|asleep|sleeping|i sleep|busy|driving|in (?:an? )?(?:meetings?|class|exam)|at the (?:cinema|movies))",
);

/** The clause without its times, and where in it they stood. */
function withoutTimes(clause: string, phrases: readonly Phrase[]) {
  let rest = "";
  let from = 0;
  const seams: number[] = [];
  const groups: Phrase[][] = [];
  for (const phrase of phrases) {
    const between = clause.slice(from, phrase.start);
    const isJoined = from > 0 && /^,? ?(?:and|or|nor|but|but only)? ?$/i.test(between);
    if (!isJoined)
      rest += between.replace(/,? (?:but )?only $|[, ]+$/i, (end) =>
        /^,? only/.test(end) && !/^only/i.test(clause) ? " only" : "",
      );
    if (groups.length === 0 || (isJoined && /and|or/i.test(between) && !/^(?:not|except|until)/i.test(phrase.words)))
      groups.push([]);
    groups.at(-1)?.push(phrase);
    seams.push(rest.length);
    from = phrase.end;
  }
  rest += clause.slice(from);
  const cut = /^[,: ]*/.exec(rest)?.[0].length ?? 0;
  return { rest: rest.slice(cut), seams: seams.map((seam) => Math.max(0, seam - cut)), groups };
}

/** "Evenings and weekends" are two spans. An end that is given once holds for each. */
function spansIn(groups: readonly Phrase[][], writing: WrittenAt, { once = false, resumes = false } = {}) {
  const each = (groups.length > 0 ? groups : [[]]).map((group) =>
    periodsOf({ resumes, ...together(group) }, writing, once),
  );
  if (!each.every((one) => one !== undefined)) return undefined;
  const spans = each.flatMap((one) => one.spans);
  const until = spans.findLast((span) => span.until && (span.days ?? span.hours))?.until;
  return {
    spans: spans.map((span): RulePeriod => ({ ...span, until: span.until ?? until })),
    hourly: each.some((one) => one.hourly),
  };
}

function objectIn(phrase: string): Target[] | undefined {
  const [, condition] =
    /^(?:if|unless|when(?:ever)?|(?:every|each|any) ?time|as soon as|the (?:moment|minute|second|instant)) (.+)/i.exec(
      phrase,
    ) ?? [];
  if (condition) return conditionIn(condition);
  return targetsIn(phrase.replace(/^(?:for|with|of|on(?!.* (?:chat|group)$)) /i, ""), "either");
}

export const OPPOSITE = { over: "at most", under: "at least", "at least": "under", "at most": "over" } as const;

/** "Only bills over $100" is about bills, and leaves all else as it was. */
function onlyRules(effect: Effect, targets: Target[], span: RulePeriod, hourly: boolean): Rule[] {
  if (hourly && (span.days ?? span.hours) && targets.length === 0)
    return [ruleOf("wait", { ...span, outside: !span.outside })];
  if (targets.length === 0) return [];
  const floors = targets.flatMap(({ sum, ...rest }) =>
    sum ? [{ ...rest, sum: { ...sum, is: OPPOSITE[sum.is] } }] : [],
  );
  if (floors.length === targets.length) return [ruleOf(hourly ? "wait" : effect, { about: floors, ...span })];
  return [ruleOf(hourly ? "wait" : effect, { except: targets, ...span })];
}

// "Just kidding" names nothing.
const isPlainlyAName = ({ topic }: Target) => !topic || isTopic(topic);

const minutesOf = ({ minutes, days, months }: CalendarLength) => minutes + (days + 30 * months) * 24 * 60;

interface Parts {
  about: Target[];
  except: Target[];
  spans: RulePeriod[];
  hourly: boolean;
  times: Times;
  leads: boolean;
}

function quieterRules(intent: Effect, { about, except, spans, hourly }: Parts): Rule[] {
  return spans.map((span) => {
    const isBrief = intent === "never-push" && about.length === 0 && span.until !== undefined;
    return ruleOf(hourly || isBrief ? "wait" : intent, { about, except, ...span });
  });
}

function clauseOf({ intent, object, lead }: FrameMatch, parts: Parts, rest: string): Clause | undefined {
  const { about, except, spans, hourly, times, leads } = parts;
  const isTimed = hourly || spans.some(({ from, until }) => from ?? until);
  const rules = (effect: Effect, more: Partial<Rule> = {}): Clause => ({
    type: "rules",
    rules: spans.map((span) => ruleOf(effect, { about, except, ...span, ...more })),
  });
  const ahead = lead ? lengthOf(lead.toLowerCase()) : times.lead;
  if (ahead) {
    const fits = ["lead", "tell", "always-push"].includes(intent) && !hourly;
    return fits ? rules("lead", { leadMinutes: minutesOf(ahead) }) : undefined;
  }
  switch (intent) {
    case "lead":
      return undefined;
    case "unmute":
    case "unpush":
      if (isTimed || except.length > 0) return undefined;
      return { type: "lift", removal: { effects: intent === "unmute" ? QUIETER : LOUDER, about } };
    case "tell":
      if (about.length === 0 && except.length > 0 && !isTimed)
        return rules("leave-alone", { about: except, except: [] });
      return isTimed || except.length > 0 || about.length === 0 ? undefined : { type: "keep", targets: about };
    case "only":
    case "only-push": {
      if (!/\b(?:me|about|from|the|my|through)\b/i.test(rest) && !about.every(isPlainlyAName)) return undefined;
      if (except.length > 0 || (hourly && about.length === 0 && spans.length > 1)) return undefined;
      // "Only family on weekends" narrows who, and "only tell me about work on weekdays" may narrow when.
      if (hourly && !leads && /\babout\b/i.test(object) && !about.every(({ who }) => /family/i.test(who ?? ""))) {
        const [span] = spans;
        if (spans.length > 1 || !span || !(span.days ?? span.hours)) return undefined;
        if (about.every(({ who }) => who && /work/i.test(who)))
          return { type: "rules", rules: [ruleOf("wait", { about, ...span, outside: !span.outside })] };
        throw new Unclear("That may mean nothing else at those times, or this at no other time. Which is it?");
      }
      if (hourly && / only$/i.test(rest) && about.some(({ who }) => /work/i.test(who ?? ""))) return undefined;
      const all = spans.flatMap((span) =>
        onlyRules(intent === "only" ? "leave-alone" : "never-push", about, span, hourly),
      );
      if (all.length === 0) return undefined;
      return isTimed ? { type: "rules", rules: all } : { type: "only", targets: about, rules: all };
    }
    case "no": {
      const isKnown = about.every(
        ({ who, topic, chat }) => chat ?? (who ? isGroup(who) || /from/i.test(object) : !topic || isTopic(topic)),
      );
      return isKnown ? { type: "rules", rules: quieterRules("leave-alone", parts) } : undefined;
    }
    case "wait":
      return rules("wait");
    case "leave-alone":
    case "never-push":
      return {
        type: "rules",
        rules: quieterRules(intent === "never-push" && isTimed && /can wait$/i.test(rest) ? "wait" : intent, parts),
      };
    case "right-away": {
      const once = /^(?:when|as soon as|the \w+) .*(?:replies|responds|answers|gets back|writes back|hear back)/i.test(
        object,
      );
      return rules(intent, once ? { once } : {});
    }
    default:
      return rules(intent as Effect);
  }
}

/** A time within a name, as in "the Friday newsletter" or "about the party on Friday", may be part of it. */
function splitsTheName({ object, objectAt }: FrameMatch, rest: string, seams: number[], phrases: Phrase[]): boolean {
  const end = objectAt + object.length;
  return seams.some((seam, index) => {
    if (seam + 1 >= objectAt && seam < end && seam > 0)
      return !/^ ?(?:from|about|for|on|if|when|whenever|with) /i.test(rest.slice(seam)) && !phrases[index]?.read().lead;
    const phrase = phrases[index];
    const namesADay =
      phrase &&
      /^(?:on|for|at|tomorrow|next)\b/i.test(phrase.words) &&
      !phrase.read().weekdays &&
      !phrase.read().lasting;
    return seam === end && namesADay && /about (?:the|my|our) (?!.*(?:chat|group)$)/i.test(object);
  });
}

function awayIn(rest: string, groups: Phrase[][], except: Target[], writing: WrittenAt): Clause | undefined {
  const isBack = rest === "" && groups.flat().some(({ words }) => /back/i.test(words));
  const away = AWAY.exec(isBack || /^[Ii]m in \p{Lu}\S+(?: \p{Lu}\S+)?$/u.test(rest) ? "away" : rest);
  const when =
    away &&
    spansIn(groups, writing, {
      once: !/i sleep/i.test(rest) && !groups.flat().some(({ words }) => /days|ends|every/i.test(words)),
    });
  if (!when) return undefined;
  const effect = away[1] && !when.hourly ? "leave-alone" : "wait";
  return { type: "away", rules: when.spans.map((span) => ruleOf(effect, { except, ...span })) };
}

// "For bills, tell me 5 days ahead".
const TOPIC_FIRST =
  /^(?:(?:for|with|on) ([^,:]+),|([^,:]+):) ((?:always )?(?:tell|warn|remind|ping|notify|alert|push) me|let me know) /i;

export function ruleIn(words: string, writing: WrittenAt): Clause | undefined {
  const given = words.replace(TOPIC_FIRST, (all, a, b, verb) =>
    phrasesIn(all, writing).length > 0 ? all : `${verb} about ${a ?? b} `,
  );
  const clause = given
    .replace(ANY_HOUR, "")
    .replace(/^[, ]+|[, ]+$/g, "")
    .replace(/(?<=before|ahead of)(.*)$/i, (end) => end.replace(DUE, ""));
  const anyHour = ANY_HOUR.test(given) || /^wake me/i.test(given);
  const phrases = phrasesIn(clause, writing);
  const { rest: untimed, seams, groups } = withoutTimes(clause, phrases);
  const [wanted = "", even, ...evenMore] = untimed.split(EVEN);
  const [rest = "", exception, ...more] = wanted.split(EXCEPT);
  const except = exception === undefined ? [] : objectIn(exception);
  const named = even === undefined ? [] : objectIn(even);
  if (!except || !named || more.length + evenMore.length > 0) return undefined;
  if ((exception !== undefined && except.length === 0) || (even !== undefined && named.length === 0)) return undefined;
  // A time in the middle of an exception is that exception's own.
  if (seams.some((seam) => seam > rest.length && seam < untimed.length)) return undefined;
  const away = anyHour || even ? undefined : awayIn(rest, groups, except, writing);
  if (away) return away;

  for (const frame of framesOf(rest)) {
    const same = THE_SAME.test(frame.object);
    const about = same ? [] : objectIn(frame.object);
    if (!about || splitsTheName(frame, rest, seams, phrases)) continue;
    const lead = phrases.find((phrase) => phrase.read().lead);
    const resumes =
      frame.intent === "wait" || (frame.intent === "never-push" && (about.length === 0 || /can wait$/i.test(rest)));
    const when = spansIn(
      groups.map((group) => group.filter((phrase) => phrase !== lead)),
      writing,
      { resumes },
    );
    if (!when) return undefined;
    if (when.hourly && about.length > 0 && seams.some((seam) => seam > rest.length)) return undefined;
    const times = lead?.read() ?? {};
    if (!hasOnly(times, "lead")) return undefined;
    const found = clauseOf(frame, { about, except, ...when, times, leads: seams[0] === 0 }, rest);
    if (found?.type !== "rules") {
      if (found && !same && !anyHour && !even) return found;
      continue;
    }
    const { rules } = found;
    if (anyHour && !rules.every(({ effect }) => LOUDER.includes(effect))) return undefined;
    if (even && !rules.every(({ effect, about }) => QUIETER.includes(effect) && about.length === 0)) return undefined;
    const isBare = frame.object === "" && phrases.length === 0 && except.length === 0;
    return {
      type: "rules",
      rules: [...rules, ...(even ? rules.map((rule) => ({ ...rule, about: named })) : [])].map((rule) =>
        anyHour ? { ...rule, anyHour } : rule,
      ),
      same: same || (isBare && !/nothing/i.test(rest)),
      leads: seams[0] === 0,
    };
  }
  return undefined;
}
