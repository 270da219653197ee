// Plain English to rules. An instruction binds only when every one of its words has been read.
import { checkedRule } from "../checks.ts";
import { LOUDER, QUIETER, type Rule, type Target, TIMED, Unclear, type WrittenAt } from "../rule.ts";
import { isTopic } from "../vocabulary.ts";
import { type Clause, OPPOSITE, type RuleRemoval, ruleIn } from "./clauses.ts";
import { timedIn } from "./reminders.ts";
import { direct, plain, tidied } from "./spelling.ts";
import { groupIn, remarkIn } from "./statements.ts";
import { withNamesBack, withNamesKept } from "./targets.ts";

export interface ParsedInstruction {
  rules: Rule[];
  removals: RuleRemoval[];
  /** The owner's reasons, which change nothing. */
  remarks: string[];
  /** It takes the place of any rule that it clashes with. */
  instead: boolean;
}

export interface Context extends WrittenAt {
  isKnown?(name: string): boolean;
}

const MOST = { characters: 600, breaks: 16 };

// Strongest first.
const BREAKS = [
  /(?<!\b(?:mrs?|ms|dr|st))[.!?;]+ (?:(?:but|and|also),? )?| ?\n+ ?/gi,
  / [-–—] |—|,? (?:but|so|though) |,? (?=because |since |cos |as i)| (?=\()/gi,
  /, (?:and|then|also|plus) |: /gi,
  /, /g,
  / (?:and(?: then| also)?|then|&) /gi,
];

/** Reads each stretch of the text once. A stretch that is no clause is tried in two, at its strongest break. */
function reader(context: Context) {
  const read = new Map<string, Clause[] | undefined>();
  const doubts: Unclear[] = [];

  function clauseIn(text: string): Clause | undefined {
    const words = direct(plain(text)).replace(/^just (?=mute|ignore|leave(?! (?:me )?a note)|dont|stop|keep)/i, "");
    const readings = [
      () => timedIn(text, context),
      () => ruleIn(words, context),
      () => groupIn(words, context.isKnown ?? (() => false)),
      () => remarkIn(words, context),
    ];
    for (const reading of readings) {
      try {
        const clause = reading();
        if (clause) return clause;
      } catch (error) {
        if (!(error instanceof Unclear)) throw error;
        doubts.push(error);
        return undefined;
      }
    }
    return undefined;
  }

  function inTwo(text: string): Clause[] | undefined {
    for (const pattern of BREAKS) {
      const ways = [...text.matchAll(pattern)].flatMap(({ index, 0: mark }) => {
        const [left, right] = [text.slice(0, index), text.slice(index + mark.length)];
        const first = clausesIn(left);
        // "…to call Sam, and at 6 to cook" leaves the asking out the second time.
        const isReminder = first?.every((one) => one.type === "rules" && one.rules[0]?.effect === "remind");
        const second = first && (clausesIn(right) ?? (isReminder ? another(left, right) : undefined));
        return first && second ? [[...first, ...second]] : [];
      });
      // With "Mute Sam, Ann, Mum is a VIP" there is no telling where the list ends.
      if (ways.length > 0) return new Set(ways.map((way) => JSON.stringify(way))).size === 1 ? ways[0] : undefined;
    }
    return undefined;
  }

  function another(left: string, right: string): Clause[] | undefined {
    const day =
      /^at /i.test(right) &&
      /\b(?:today|tonight|tomorrow|(?:every |next )?\w+day|every \w+|\d+(?:st|nd|rd|th))\b/i.test(left);
    return day || !/^(?:at|on|in|every|tomorrow|tonight|next|\w+day)\b.* to /i.test(right)
      ? undefined
      : clausesIn(`remind me ${right}`);
  }

  function clausesIn(given: string): Clause[] | undefined {
    const text = direct(given.replace(/^\((.*)\)\.?$/, "$1"));
    if (text === "") return [];
    if (!read.has(text)) {
      const clause = text.includes("\n") ? undefined : clauseIn(text);
      read.set(text, clause ? [clause] : inTwo(text));
    }
    return read.get(text);
  }

  return { clausesIn, doubts };
}

const isQuieter = ({ effect }: Rule) => QUIETER.includes(effect);
const isLouder = ({ effect }: Rule) => LOUDER.includes(effect);
const isTimed = ({ days, hours, from, until }: Rule) => Boolean(days ?? hours ?? from ?? until);
const timesOf = ({ days, hours, outside, from, until }: Rule) => ({ days, hours, outside, from, until });
const isSame = (one: Target[], other: Target[]) => JSON.stringify(one) === JSON.stringify(other);
const excepting = (rules: Rule[], targets: Target[]) =>
  rules.map((rule) => ({ ...rule, except: [...rule.except, ...targets] }));

/** "…, just leave a note" and "…, always push her" go on about the rule before. */
function goingOn(before: Rule[], next: Rule[]): Rule[] | undefined {
  const [last, said] = [before.at(-1), next[0]];
  if (!last || !said || last.about.length + last.except.length === 0 || TIMED.includes(last.effect)) return undefined;
  const rules = next.map((rule) => ({ ...rule, about: last.about }));
  if (last.effect === "group" || isTimed(said) || said.except.length > 0) return [...before, ...rules];
  if (isQuieter(last) !== isQuieter(said)) return undefined;
  const stays = last.effect === "wait" || said.effect === "always-push";
  return before.map((rule) => ({
    ...rule,
    effect: stays ? rule.effect : said.effect,
    anyHour: rule.anyHour ?? said.anyHour,
  }));
}

/** What the clauses ask for together. Undefined where one of them has nothing to hold on to. */
function joined(clauses: Clause[]): Omit<ParsedInstruction, "instead"> | undefined {
  const [done, removals, remarks]: [Rule[], RuleRemoval[], string[]] = [[], [], []];
  let open: Rule[] = [];
  const away = clauses.flatMap((clause) => (clause.type === "away" ? clause.rules : []));
  let reach = away.find(isTimed);
  for (const clause of clauses) {
    if (clause.type === "lift") removals.push(clause.removal);
    else if (clause.type === "remark") remarks.push(clause.words);
    else if (clause.type === "keep" || clause.type === "only") {
      // In "don't mute the school, just the PTA" the verb is left out, and alone it would mean the opposite.
      if (removals.length > 0) return undefined;
      const narrows = open.length > 0 && open.every(isQuieter);
      const isFloor = clause.type === "only" && clause.rules.every(({ about }) => about.length > 0);
      if (narrows && !(isFloor && open.some(({ about }) => about.length > 0))) open = excepting(open, clause.targets);
      else if (clause.type === "keep" || (open.length > 0 && !isFloor && away.length === 0)) return undefined;
      else if (open.length > 0 && open.every(isLouder)) return undefined;
      else {
        done.push(...open);
        // "Bills 3 days before, but only over $100" is still about bills.
        const [{ sum, ...subject } = {}, other] = open.at(-1)?.about ?? [];
        if (other || sum) return undefined;
        const about = (rule: Rule) => rule.about.map((one) => ((one.topic ?? one.who) ? one : { ...subject, ...one }));
        open = clause.rules.map((rule) => ({ ...rule, about: about(rule), ...(reach && timesOf(reach)) }));
      }
    } else if (clause.type === "away") {
      // "I'm away, back on Monday" is one absence.
      if (done.length === 0 && open.every((rule) => away.includes(rule) && !isTimed(rule))) open = clause.rules;
    } else {
      const rules = clause.rules.map((rule) =>
        reach && !isTimed(rule) && (isQuieter(rule) || isLouder(rule)) ? { ...rule, ...timesOf(reach) } : rule,
      );
      const further = clause.same && open !== away && goingOn(open, clause.rules);
      // Being away is only the setting of a quieter rule that follows.
      const isSetting = open.length > 0 && open.every((rule) => away.includes(rule)) && rules.every(isQuieter);
      if (clause.same && !further && !isSetting && !(away.length > 0 && rules.every(isQuieter))) return undefined;
      if (!further && !isSetting) done.push(...open);
      open = further || (isSetting ? excepting(rules, open[0]?.except ?? []) : rules);
      if (clause.leads) reach = rules.length === 1 ? rules[0] : undefined;
    }
  }
  const all = [...done, ...open];
  // What it asks to hear of is an exception to what it asks not to.
  const wanted = all.filter(isLouder).flatMap(({ about }) => about);
  const rules = all.map((rule): Rule => {
    const others = wanted.filter(
      (one) => !isSame([one], rule.about) && !rule.except.some((its) => isSame([its], [one])),
    );
    const waits = rule.days ?? rule.hours ?? (rule.effect === "never-push" && rule.about.length === 0 && rule.until);
    return isQuieter(rule)
      ? { ...rule, effect: waits ? "wait" : rule.effect, except: [...rule.except, ...others] }
      : rule;
  });
  if (away.length > 0 && rules.some((rule) => isQuieter(rule) && !rule.until && !rule.days && !rule.hours))
    throw new Unclear("Until when? Give a day or a time, like “until Monday”.", rules[0]);
  if (remarks.length > 0 && rules.some((rule) => isQuieter(rule) && rule.about.length === 0 && !isTimed(rule)))
    return undefined;
  return rules.length + removals.length > 0 ? { rules, removals, remarks } : undefined;
}

/** "No bills unless they are over $200" keeps back the small ones, and not those that give no sum. */
function asFloor(rule: Rule): Rule {
  const [{ sum, ...rest } = {}, other] = rule.except;
  if (!sum || other || Object.keys(rest).length > 0 || !isQuieter(rule) || rule.about.some((one) => one.sum))
    return rule;
  const about = rule.about.length > 0 ? rule.about : [{}];
  return { ...rule, about: about.map((one) => ({ ...one, sum: { ...sum, is: OPPOSITE[sum.is] } })), except: [] };
}

/** "Mute sam" and "about Amazon" mean a sender, where there is one of that name. "About the visa" never does. */
function withSenders(rule: Rule, said: string, { isKnown }: Context): Rule {
  function meant(target: Target): Target {
    const { topic, ...rest } = target;
    if (!topic || rest.who || rest.chat || isTopic(topic) || rule.effect === "await" || !isKnown?.(topic))
      return target;
    const isPlainTopic =
      /^\p{Ll}/u.test(topic) && /\b(?:about|mentions?|with)(?: the| my)? $/i.test(said.slice(0, said.indexOf(topic)));
    return isPlainTopic || /mention/i.test(said) ? target : { who: topic, ...rest };
  }
  return { ...rule, about: rule.about.map(meant), except: rule.except.map(meant) };
}

const HOW =
  "Try “Mum is a VIP”, “mute work after 6pm” or “remind me Friday at 9 to call the garage”, or use the form in the app.";

/** Throws `Unclear` for an instruction that cannot be kept whole. */
export function understand(given: string, context: Context): ParsedInstruction {
  if (given.length > MOST.characters)
    throw new Unclear(`An instruction may hold ${MOST.characters} characters at most.`);
  const said = tidied(given);
  const INSTEAD = /^instead,? |(?<!note|to .*),? instead[.!]?$/i;
  const { text, names } = withNamesKept(said.replace(INSTEAD, ""));
  if (BREAKS.flatMap((pattern) => text.match(pattern) ?? []).length > MOST.breaks)
    throw new Unclear("That has too many parts. Give them one at a time.");
  const named = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "string" ? withNamesBack(part, names) : part)));
  const { clausesIn, doubts } = reader(context);
  const meaningOf = (text: string) => {
    const clauses = clausesIn(text);
    return clauses && joined(named(clauses));
  };

  const meaning = meaningOf(text);
  if (meaning) {
    const rules = meaning.rules.map((rule) => checkedRule(withSenders(asFloor(rule), said, context), context));
    return { ...meaning, rules, instead: INSTEAD.test(said) };
  }
  const [doubt] = doubts;
  const words = text.split(" ");
  for (let count = Math.min(words.length - 1, 24); count > 1 && !doubt; count--) {
    const [draft] = meaningOf(words.slice(0, count).join(" "))?.rules ?? [];
    const rest = withNamesBack(words.slice(count).join(" "), names);
    if (draft) throw new Unclear(`I did not understand “${rest}”, so nothing changes. ${HOW}`, draft);
  }
  throw doubt
    ? new Unclear(doubt.message, doubt.draft && named(doubt.draft))
    : new Unclear(`I did not understand that, so nothing changes. ${HOW}`, undefined, true);
}
