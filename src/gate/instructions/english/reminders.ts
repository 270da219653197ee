// What falls at a time: a reminder, a reply that is waited for, and the list of loose ends.

import { utc, wallTime } from "../../../events/time.ts";
import { type Rule, ruleOf, Unclear, type WrittenAt } from "../rule.ts";
import type { Clause } from "./clauses.ts";
import type { DayPartName } from "./points.ts";
import { deadlineOf, schedulesOf } from "./schedules.ts";
import { anywhere, direct, plain, whole } from "./spelling.ts";
import { targetsIn } from "./targets.ts";
import { type Phrase, phrasesIn, type Times, together } from "./times.ts";

const REMIND =
  /(?<![\p{L}'])(?:(?:please |pls )?(?:remind me|(?:ping|nudge|poke|buzz|text|alert|notify|tell|bug|wake) me(?: up)?|(?:set|add|create|make|give me|send me|i need|put in)(?: up| me)? (?:an? )?(?:reminder|nudge|ping|alarm|timer)|reminder:?|(?:do ?n[o']?t|never) let me forget|make sure (?:that )?i(?! (?:never|do ?n|see|get|always|hear))|remember))(?![\p{L}'])/iu;
const JOINED = /^,? ?$/;

/** The phrases that stand at the start of a text with nothing between them, and what follows them. */
function leadingIn(text: string, writing: WrittenAt): { run: Phrase[]; rest: string } {
  const run: Phrase[] = [];
  for (const phrase of phrasesIn(text, writing)) {
    const between = text.slice(run.at(-1)?.end ?? 0, phrase.start);
    if (!JOINED.test(between) && !/^ (?:but|the|my) $/.test(between)) break;
    run.push(phrase);
  }
  return { run, rest: text.slice(run.at(-1)?.end ?? 0).replace(/^[,:\s–—-]+/, "") };
}

/** Each stretch of phrases that stand together. */
function runsIn(text: string, writing: WrittenAt): Phrase[][] {
  const runs: Phrase[][] = [];
  for (const phrase of phrasesIn(text, writing)) {
    const last = runs.at(-1)?.at(-1);
    if (last && JOINED.test(text.slice(last.end, phrase.start))) runs.at(-1)?.push(phrase);
    else runs.push([phrase]);
  }
  return runs;
}

const hasDay = ({ days, weekdays, every, ofMonth, within, by }: Times) =>
  Boolean(days ?? weekdays ?? every ?? ofMonth ?? within ?? by);

/** "…tomorrow to call Mum at 5" goes on with the time. "…Friday at 9 to book a table for Sunday" does not. */
function completes(said: Times, more: Phrase[], link: string): boolean {
  if (/^(?:after |for (?!the next|\S+ (?:day|week|month))|by |before |from )/i.test(more[0]?.words ?? "")) return false;
  const next = together(more);
  if (next.notOn ?? next.every ?? next.ofMonth) return true;
  if (next.until ?? next.lasting ?? next.from) return Boolean(said.every ?? said.weekdays ?? said.ofMonth);
  if (/that|about|of/i.test(link) || said.within?.minutes) return false;
  return hasDay(next) ? !hasDay(said) && !next.clocks : !said.clocks && !(said.part && next.part);
}

// Each of these would make the reminder wait on something, or asks for a second thing.
const NOT_PLAIN = anywhere(
  "unless|except|but (?:not|only|do ?n[o']?t|never)|only (?:if|when|on)|(?<!(?:see|check|ask|asking|know|out|ask \\S+|ask the \\S+) )if|when i|(?:and|then|,) (?:also |then |again )?(?:again|remind me|ping me|tell me|let me know|mute|ignore|silence|always|never|do ?n[o']?t (?:push|tell|remind|notify))|(?:and|,) (?:\\S+ ){1,3}(?:is|are) (?:an? )?(?:vips?|urgent)",
);

function hintIn(text: string): DayPartName | undefined {
  if (anywhere("dinner|supper|bed|bedtime").test(text)) return "evening";
  return anywhere("wake|alarm|breakfast|get up").test(text) ? "morning" : undefined;
}

function reminders(text: string, phrases: Phrase[], writing: WrittenAt, hint = hintIn(text)): Clause | undefined {
  if (NOT_PLAIN.test(text) || /[.!?;] \S/.test(text.replace(/\b(?:mrs?|ms|dr|st|no)\./gi, ""))) return undefined;
  if (phrases.length === 0) throw new Unclear("When should I remind you?", ruleOf("remind", { text }));
  const schedules = schedulesOf(together(phrases), writing, hint);
  return schedules && { type: "rules", rules: schedules.map((schedule) => ruleOf("remind", { text, ...schedule })) };
}

const without = (text: string, run: Phrase[]) =>
  `${text.slice(0, run[0]?.start).replace(/(?:, (?:tell|remind|ping) me)?[, ]+$/i, "")}${text.slice(run.at(-1)?.end)}`.trim();

/** "The dentist is on Tuesday at 3, remind me an hour before". */
function aheadOf(event: string, said: Phrase[], writing: WrittenAt): Clause | undefined {
  const [run = [], other] = runsIn(event, writing);
  const isLead = said.some((phrase) => phrase.read().lead);
  if (other || (run.length === 0 && (isLead || said.length === 0))) return undefined;
  if (said.length === 0) return reminders(without(event, run).replace(/^i (?:need|have|want) to /i, ""), run, writing);
  if (!isLead) return hasDay(together(said)) || run.length === 0 ? reminders(event, said, writing) : undefined;
  return reminders(event, [...said, ...run], writing);
}

function reminderIn(clause: string, writing: WrittenAt): Clause | undefined {
  const asked = REMIND.exec(clause);
  if (!asked) return undefined;
  const opening = leadingIn(clause.slice(0, asked.index).replace(/[,\s]+$/, ""), writing);
  const middle = leadingIn(clause.slice(asked.index + asked[0].length).trim(), writing);
  const said = [...opening.run, ...middle.run];
  if (direct(opening.rest) !== "") {
    const isStated =
      /[,.;–—-] ?(?:so )?$/.test(clause.slice(0, asked.index)) && /^(?:about (?:it|that))?$/.test(middle.rest);
    const event = clause.slice(0, asked.index).replace(/[,.;\s–—-]+(?:so )?$/, "");
    return isStated && !REMIND.test(event) ? aheadOf(event, middle.run, writing) : undefined;
  }
  const [, link = "", body = ""] =
    /^(?:(to|that|about|of|for|re)(?: |$))?(.*)$/i.exec(middle.rest.replace(/^not to /i, "to not ")) ?? [];
  const isPlainly = /remind|forget/i.test(asked[0]);
  // "Tell me about bills" and "ping me on weekdays about work" are standing rules.
  if (!isPlainly && link.toLowerCase() !== "to" && !/make sure/i.test(asked[0])) {
    const times = together(said);
    if (!(times.clocks ?? times.within) || /^(?:if|when|what|my)\b/i.test(body)) return undefined;
  }
  if (
    !link &&
    /^(?:and|or|but|not|never|before|after|when|once|at|in|on|every|next|this|later|some|twice|\d)/i.test(body)
  ) {
    if (said.length === 0) throw new Unclear("When should I remind you? Give a day or a time.", ruleOf("remind"));
    return undefined;
  }
  const runs = runsIn(body, writing);
  // A second time with an errand of its own is a second reminder.
  if (
    runs.some(
      (run) => /(?:,|\band|\bthen) $/i.test(body.slice(0, run[0]?.start)) && (said.length > 0 || runs.length > 1),
    )
  )
    return undefined;
  const last = runs.at(-1);
  const trailing =
    last?.at(-1)?.end === body.length && !/\b(?:for|of|the|about|to|is|are) $/i.test(body.slice(0, last[0]?.start))
      ? last
      : undefined;
  const text = (words: string) => (words && /about|of|re/i.test(link) ? `about ${words}` : words);
  const hint = /wake|alarm/i.test(asked[0]) ? "morning" : hintIn(body);
  if (said.length > 0) {
    const times = together(said);
    const isEvent = times.lead && !hasDay(times) && !times.clocks;
    if (isEvent) return trailing && reminders(body, [...said, ...trailing], writing, hint);
    if (trailing && completes(times, trailing, link))
      return reminders(text(without(body, trailing)), [...said, ...trailing], writing, hint);
    const timer = /timer|reminder|alarm/i.test(asked[0]) && times.lasting && said.length === 1;
    const phrases = timer ? said.map((one) => ({ ...one, read: () => ({ within: times.lasting }) })) : said;
    return reminders(text(body), phrases, writing, hint);
  }
  const isTime = (run: Phrase[]) =>
    /^(?:on|at|in|every|each|tomorrow|tonight|this|next|by|first)\b|day\b|\d|ly$|days\b/i.test(run[0]?.words ?? "") &&
    !/^for /i.test(run[0]?.words ?? "");
  const within =
    runs.length === 1 &&
    last &&
    /^,? (?:about|to|for|and|with|re) /i.test(body.slice(last.at(-1)?.end)) &&
    !/\b(?:the|my|for) $/i.test(body.slice(0, last[0]?.start));
  const run = trailing ?? (within ? last : undefined);
  if (!run || !isTime(run)) return isPlainly && !/about|of/i.test(link) ? reminders(body, [], writing) : undefined;
  const times = together(run);
  if (times.lead && !hasDay(times)) return undefined;
  const isCut = /that/i.test(link) || times.by;
  return reminders(text(isCut ? body : without(body, run)), run, writing, hint);
}

const TELL =
  "(?:(?<tell>tell me|let me know|flag it)|(?:remind|ping|nudge|alert|notify|warn|chase|buzz|push|poke|bug) me)";
const REPLIED =
  "(?:repl(?:y|ied)|respond(?:ed)?|answer(?:ed)?|(?:get|got|gotten|come) back|(?:write|written|wrote)(?: back)?|(?:email|text|message)(?:e?d)?(?: me)?(?: back)?|(?:been|get) in touch|confirm(?:ed)?|(?:call|called|rung|phoned)(?: me)?(?: back)?)(?: to me| me)?";
const REPLY = "(?:an? |any )?(?:reply|response|answer|word|news|email|message|nothing|anything)";
const SILENCE = [
  `(?<who>.+?) (?:still )?(?:hasnt|havent|doesnt|dont|didnt) (?:${REPLIED}|(?:sent|send)(?: me| over)?(?= ))(?: yet)?(?: (?:about |to |on |re |with )?(?<topic>.+?))?`,
  `(?:i (?:still )?(?:dont|havent) (?:hear|heard|get|got|gotten|had|receive|received)(?: back| ${REPLY})*|(?:there is |i have had |i get )?(?:still )?(?:no ${REPLY}|nothing)|i (?:hear|have heard) nothing|nothing (?:comes|arrives)) from (?<who>.+?)(?: (?:about|on|re) (?<topic>.+?))?`,
];
const AWAITED = SILENCE.flatMap((silence) => [
  whole(`${TELL}(?: to (?<text>.+?))?,? if ${silence}`),
  whole(`if ${silence},? (?:then )?${TELL}(?: to (?<text>.+))?`),
]);

function awaitedIn(clause: string, writing: WrittenAt): Clause | undefined {
  const [run, other] = runsIn(clause, writing);
  const rest = direct(run ? without(clause, run) : clause)
    .replace(/ by then\b/i, "")
    .replace(
      /^(?:im waiting (?:on|for|to hear from)|i (?:asked|emailed|texted|wrote to)) ([^,.]+?)(?: (?:about|for) [^,.]+)?[,.] (.*\bif) (?:he|she|they) /i,
      "$2 $1 ",
    );
  for (const pattern of AWAITED) {
    const groups = pattern.exec(rest)?.groups;
    const named = groups?.who?.replace(
      /^(?:he|she|they)$/i,
      /(?:chase|call|email|text|with) (.+)/i.exec(groups.text ?? "")?.[1] ?? "",
    );
    const from = named ? targetsIn(named, "who") : undefined;
    const topic = /^(?:my )?(?:last )?(?:email|message|text)$/i.test(groups?.topic ?? "") ? "" : groups?.topic;
    const topics = targetsIn(topic?.replace(/^my (?:email|message|text) (?=about)/i, "") ?? "", "topic");
    if (!groups || !from?.length || !topics || topics.length > 1 || other || NOT_PLAIN.test(groups.text ?? ""))
      continue;
    const about = from.map(({ who, chat }) => ({ who, chat, topic: topics[0]?.topic ?? topics[0]?.who }));
    if (!run) throw new Unclear("By when should they have replied?", ruleOf("await", { about }));
    const at = deadlineOf(together(run), writing);
    if (at === undefined) return undefined;
    // "Remind me on Friday if…" names when to speak, and not when they are late.
    const [onDay] =
      /^(?:\w+ ){2,3}$/.test(clause.slice(0, run[0]?.start)) && !together(run).by
        ? (schedulesOf(together(run), writing) ?? [])
        : [];
    const push = !groups.tell || onDay !== undefined || wallTime(at, writing.zone).minute !== 0;
    const each = /\bor\b/i.test(named ?? "") ? [about] : about.map((one) => [one]);
    return {
      type: "rules",
      rules: each.map((about) => ruleOf("await", { about, at: onDay?.at ?? utc(at), text: groups.text, push })),
    };
  }
  return undefined;
}

const OPEN =
  "(?:(?:all )?(?:my |the )?(?:open )?(?:loose ends?|open items|to-?dos|outstanding items)(?: list)?|what is (?:due|open|outstanding|still open))";
const LIST = whole(
  `(?:(?:send|give|show|push|text|tell|remind)(?: me)?(?: of| about)? |i (?:want|would like) |(?:can|could) i (?:get|have) )?(?:(?:an? |my |the )?(?:list|summary|digest|rundown|round-?up|recap|briefing|overview)(?: of ${OPEN})?|${OPEN}(?: summary| digest)?)(?: to me)?`,
);

function listIn(clause: string, writing: WrittenAt): Clause | undefined {
  const sentence = clause.replace(
    /\b(morning|evening)(?= (?:summary|digest|list|rundown|briefing|recap))/i,
    "every $1",
  );
  const runs = runsIn(sentence, writing);
  if (!LIST.test(direct(runs.reduceRight(without, sentence)))) return undefined;
  if (runs.length === 0) throw new Unclear("When should I send your loose ends?", ruleOf("loose-ends"));
  const schedules = schedulesOf(together(runs.flat()), writing);
  return schedules && { type: "rules", rules: schedules.map((schedule): Rule => ruleOf("loose-ends", schedule)) };
}

const CANCEL = whole(
  "(?:cancel|delete|remove|drop|stop|forget|scrap) (?:the |my )?(?:reminder (?:to|about|for) (.+)|(.+) reminder)|(?:stop reminding|dont remind) me to (.+)",
);
const NO_LIST = whole(
  `(?:stop|dont|cancel|no more)(?: send(?:ing)?)?(?: me)? (?:the |my )?(?:daily |morning |weekly )?(?:${OPEN}|digest|summary)`,
);

function cancelIn(clause: string, writing: WrittenAt): Clause | undefined {
  if (NO_LIST.test(clause)) return { type: "lift", removal: { effects: ["loose-ends"], about: [] } };
  const text = CANCEL.exec(clause)?.slice(1).find(Boolean);
  // "…on Fridays" would change it, and not end it.
  return text === undefined || phrasesIn(text, writing).length > 0
    ? undefined
    : { type: "lift", removal: { effects: ["remind", "await"], about: [], text } };
}

/** `clause` is as the owner wrote it, since a reminder quotes them. */
export function timedIn(clause: string, writing: WrittenAt): Clause | undefined {
  const words = plain(clause);
  return cancelIn(words, writing) ?? listIn(words, writing) ?? awaitedIn(words, writing) ?? reminderIn(clause, writing);
}
