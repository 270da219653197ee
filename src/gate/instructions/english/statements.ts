// Clauses that state something, and ask for nothing: who a group is, and why the owner wants a rule.
import { ruleOf, type Target, type WrittenAt } from "../rule.ts";
import { isGroup } from "../vocabulary.ts";
import type { Clause } from "./clauses.ts";
import { anywhere, whole } from "./spelling.ts";
import { targetsIn } from "./targets.ts";
import { phrasesIn } from "./times.ts";

/** The people, addresses and chats in a list. */
export function membersIn(phrase: string): Target[] | undefined {
  const members = targetsIn(
    phrase.replace(/(?:any|every)(?:one|body) (?:at|with) (?:an? )?|(?<=\.\w+) address/gi, ""),
    "who",
  );
  return members?.length && members.every(({ who, chat, topic }) => (who ?? chat) && !topic) ? members : undefined;
}

const GROUPS = [
  whole(`(?:by )?(?<group>.+?)(?: group)?(?: (?:means|i mean|includes?|is|are|=)|:) (?<members>.+)`),
  whole(`(?<members>.+?) (?:is|are|counts? as)(?: also)?(?: in| part of)? (?<group>.+?)(?: group)?`),
  whole(`add (?<members>.+?) to (?<group>.+?)(?: group)?`),
];

const looksLikeAName = ({ who, chat }: Target) =>
  chat !== undefined || /^[\p{Lu}\uE000-\uE0FF+\d]|[@.]/u.test(who ?? "") || isGroup(who ?? "");

/** `isKnown` says whether a name in lower case is someone's, since "work is boring" names nobody. */
export function groupIn(clause: string, isKnown: (name: string) => boolean): Clause | undefined {
  for (const pattern of GROUPS) {
    const { group = "", members = "" } = pattern.exec(clause)?.groups ?? {};
    const about = isGroup(group) ? membersIn(members) : undefined;
    if (!about?.every((one) => looksLikeAName(one) || isKnown(one.who ?? ""))) continue;
    return {
      type: "rules",
      rules: [ruleOf("group", { about, text: group.replace(/^(?:my|our|the) /i, "").toLowerCase() })],
    };
  }
  return undefined;
}

const SEES_TO =
  "(?:(?:deal|handl|read|answer|follow|check|sort|disput|manag|pay|sign|cover)(?:e?s?|ing)|(?:look|tak|see|get|catch)(?:e?s?|t?ing) (?:after|care|it|them|to|up)|knows?)";
const OPEN_ENDED = [
  `(?:i|we|im)(?: (?:will|can|always|already|usually|just))* ${SEES_TO}(?: .+)?`,
  `(?:(?:the|my|our) )?(?:\\S+ ){1,3}(?:(?:is|will|already) )?(?:handles|handling|deals with|dealing with|looks after|takes care of|signs for|pays) (?:it|that|them|those|all|everything)(?: .+)?`,
].map(whole);
const SET = [
  "(?:it|they) can wait",
  "(?:its|they are|he is|she is)(?: (?:all|just|only|mostly|way|far|too|so|getting|always|being|a bit))* (?:noise|noisy|spam|junk|annoying|chatter|memes|much|busy|chatty|unwell|ill|sick|in hospital|on autopay|on direct debit|paid automatically|automatic|driving me \\w+|a (?:pain|nightmare|distraction))",
  "nothing (?:in )?(?:there|it) (?:matters|(?:is|has been) (?:urgent|important))|i (?:cant|dont care)|(?:i )?never (?:want to hear about|read) (?:it|them)|too (?:noisy|much noise|many messages)",
].map(whole);

// With any of these, or with a time, it may be a condition or a second request.
const MAY_ASK = anywhere(
  "but|except|unless|only|not?|dont|never|so|and|if|until|after(?<!looks? after)|tell|push|remind|notify|alert|ping|mute|ignore|urgent|important|need|first|instead",
);
const HARMLESS = /\bif and (?=when)|(?<=\b(?:read|check) (?:it|them)) (?:on \w+days|at weekends|later)$/i;

/** The owner's reason for the rule before it. It is the one kind of clause that changes nothing, and is said back as such. */
export function remarkIn(clause: string, writing: WrittenAt): Clause | undefined {
  const words = clause.replace(/^(?:because|since|as|cos) /i, "");
  const rest = words.replace(HARMLESS, "");
  const isOpenEnded = OPEN_ENDED.some((pattern) => pattern.test(words));
  const isReason = isOpenEnded
    ? !MAY_ASK.test(rest) && phrasesIn(rest, writing).length === 0
    : SET.some((pattern) => pattern.test(words));
  return isReason ? { type: "remark", words } : undefined;
}
