// Whether a message or a noticing is what a rule is about.
import type { CalendarEntry, Message } from "../../events/event.ts";
import { handleOf, mailboxOf } from "../../events/people.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import type { Wording } from "../../noticing/wording.ts";
import type { Rule, Sum, Target } from "./rule.ts";
import { termsOf } from "./terms.ts";
import {
  alikeTo,
  isAddress,
  isGroup,
  KIND_NAMES,
  keyOf,
  phraseStems,
  roleNamed,
  signOf,
  singular,
  surelyIn,
  wordsOfName,
} from "./vocabulary.ts";

/** Who wrote, and where. */
export interface RuleSender {
  handles: string[];
  names: (string | undefined)[];
  /** The name of a group chat, which may be an organisation's. */
  groupName?: string;
}

/** What a rule is set beside. */
export interface RuleInput extends RuleSender {
  source: string;
  isGroup: boolean;
  chat: Set<string>;
  said: Set<string>;
  amount?: string;
}

const MOST_READ = 2000;

export const senderOf = ({ source, from, fromName, threadName, group }: Message): RuleSender => ({
  handles: [from],
  names: [fromName, source === "mail" || group ? undefined : threadName],
  groupName: group ? threadName : undefined,
});

export function ruleInputOfMessage(message: Message): RuleInput {
  const { source, thread, threadName, subject, text, group = false } = message;
  return {
    ...senderOf(message),
    source,
    isGroup: group,
    chat: new Set(phraseStems(thread, threadName, subject)),
    said: new Set(phraseStems(subject, text.slice(0, MOST_READ))),
  };
}

export function ruleInputOf(
  noticing: Noticing & Omit<Wording, "claim">,
  cited: readonly (Message | CalendarEntry)[],
): RuleInput {
  const { kind, place, line, amount, money, urgent, change } = noticing;
  const messages = cited.filter((source) => source.type === "message");
  const senders = messages.filter(({ fromOwner }) => !fromOwner).map(senderOf);
  const texts = cited.map((source) => (source.type === "message" ? source.text.slice(0, MOST_READ) : source.title));
  return {
    handles: [place.person, ...senders.flatMap(({ handles }) => handles)],
    names: [place.personName, ...senders.flatMap(({ names }) => names)],
    groupName: place.group ? place.title : undefined,
    source: place.source,
    isGroup: place.group,
    chat: new Set(phraseStems(place.title, ...messages.flatMap(({ thread, threadName }) => [thread, threadName]))),
    said: new Set(
      phraseStems(
        KIND_NAMES[kind],
        money ? "bill" : "",
        urgent ? "urgent" : "",
        change && `change ${change}`,
        line,
        ...texts,
      ),
    ),
    amount,
  };
}

function isAt(address: string, handle: string): boolean {
  const domain = /^@?([^@\s]+\.\p{L}+)$/u.exec(address.toLowerCase())?.[1];
  if (!domain) return mailboxOf(address) === mailboxOf(handle);
  return [`@${domain}`, `.${domain}`].some((end) => handleOf(handle).endsWith(end));
}

/** By the name alone, whatever the owner has said of it. */
export function isNamed(who: string, { handles, names, groupName = "" }: RuleSender): boolean {
  if (isAddress(who))
    return [...handles, ...names].some((handle) => handle && (isAt(who, handle) || handleOf(handle) === handleOf(who)));
  const wanted = wordsOfName(who);
  // "Sam's 40th" is not Sam, and a chat named for Mum's birthday is not Mum.
  const chat = surelyIn("family").includes(keyOf(who)) ? "" : groupName.replace(/\S+['’]s\b/g, "");
  const words = new Set(termsOf([...handles, ...names, chat].join(" ")).map(singular));
  const isThere = (word: string) => (roleNamed(word) ?? [word]).some((alike) => words.has(alike));
  const joined = termsOf(who).join("");
  return wanted.every(isThere) || (wanted.length > 1 && handles.some((handle) => handleOf(handle).includes(joined)));
}

/** Those whom the owner has said that a name takes in. */
export const membersOf = (name: string, rules: readonly Rule[]): Target[] =>
  rules.flatMap(({ effect, text = "", about }) => (effect === "group" && keyOf(text) === keyOf(name) ? about : []));

/** "Mute WhatsApp". */
const isApp = (name: string, { source }: RuleInput) => source !== "mail" && name.toLowerCase() === source;

function isFrom(who: string, input: RuleInput, rules: readonly Rule[]): boolean {
  // A group within a group is looked up among the others, so that two which name each other come to an end.
  const others = rules.filter(({ text = "" }) => keyOf(text) !== keyOf(who));
  return (
    isNamed(who, input) ||
    isApp(who, input) ||
    membersOf(who, rules).some((member) => fits(member, input, others)) ||
    surelyIn(keyOf(who)).some((kin) => isFrom(kin, input, others))
  );
}

/** The number in "1.234,56 €" or "$1,234.56". */
function figureIn(amount: string): number {
  const [, whole = "", cents = "0", scale] =
    /(\d+(?:[.,'’\s]\d{3}(?!\d)|,\d\d(?=,))*)(?:[.,](\d\d?))?\s?(k\b|m\b|mil)?/i.exec(amount) ?? [];
  return whole && (!scale || /k/i.test(scale))
    ? Number(`${whole.replace(/\D/g, "")}.${cents}`) * (scale ? 1000 : 1)
    : Number.NaN;
}

/** A sum that is not known, or is in another currency, is neither over nor under. */
function isSum({ is, amount, currency }: Sum, written = ""): boolean {
  const isBare = /^[\d.,'’\s]+$/.test(written);
  if (currency && !isBare && (signOf(written) ?? written.replace(/[\d.,\s]/g, "")) !== (signOf(currency) ?? currency))
    return false;
  const figure = figureIn(written);
  return { over: figure > amount, under: figure < amount, "at least": figure >= amount, "at most": figure <= amount }[
    is
  ];
}

function isAbout(topic: string, { handles, names, chat, said }: RuleInput): boolean {
  const sender = phraseStems(...handles, ...names);
  return phraseStems(topic).every(
    (stem) => alikeTo(stem).some((alike) => said.has(alike) || chat.has(alike)) || sender.includes(stem),
  );
}

export function fits({ who, chat, topic, via, sum }: Target, input: RuleInput, rules: readonly Rule[]): boolean {
  const isInChat = (name: string) =>
    phraseStems(name).every((stem) => alikeTo(stem).some((alike) => input.chat.has(alike)));
  return (
    (!via || { mail: input.source === "mail", chat: input.source !== "mail", group: input.isGroup }[via]) &&
    (!sum || isSum(sum, input.amount)) &&
    (!who || isFrom(who, input, rules)) &&
    (!chat || isInChat(chat)) &&
    (!topic || isAbout(topic, input) || isApp(topic, input) || (isGroup(topic) && isFrom(topic, input, rules)))
  );
}

export const isRuledBy = ({ about, except }: Rule, input: RuleInput, rules: readonly Rule[]): boolean =>
  (about.length === 0 || about.some((target) => fits(target, input, rules))) &&
  !except.some((target) => fits(target, input, rules));
