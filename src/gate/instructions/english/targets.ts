// Whom or what an instruction is about. A name may be any words but those that carry a sentence's meaning.
import type { Sum, Target } from "../rule.ts";
import { wordSet } from "../terms.ts";
import { isAddress, isGroup, isTopic, signOf } from "../vocabulary.ts";
import { anywhere, whole } from "./spelling.ts";

const GRAMMAR = wordSet(`
  not no never dont doesnt didnt isnt arent hasnt havent cant wont shouldnt neednt nothing none nobody neither without
  except unless but only just if when whenever while until after before during since because cos as than then though
  although however whether instead even also too still again always sometimes usually maybe perhaps rarely hardly
  on at in by to for from with about over under above below between within outside through off up out into per via
  i im me you your we us he she him her his they them their it its this that these those there here who what which where
  why how is are was were be been am has have had do does did can could should would must might get gets got
  the a an my our any all every each some more less most other others else rest much many few such both either
  mute unmute ignore silence skip leave tell push notify alert ping buzz remind send let keep stop make give treat
  want need wake bother mention mentions says asks writes sends so very now soon later once twice yet vip vips
  everything anything something everyone anyone someone anybody everybody somebody important unimportant directly
  and or nor like
`);
// In lower case these say when, or begin another request. With a capital they may be part of a name.
const OF_TIME = wordSet(`
  today tonight tomorrow yesterday morning mornings afternoon evening evenings night nights day days week weeks weekend
  month months year hour hours minute minutes daily weekly monthly next last early late temporarily briefly awhile
  will may please unread new old big small large little quietly loudly silently first
`);
const VERBS = wordSet(`
  buy feed call pay go take put bring add delete remove archive forward reply answer block cancel read write check
  turn show set move pick order find help unsubscribe prioritise prioritize flag mark
`);

/** Stands for a name that was set aside, so that its words are not read as anything else. */
const KEPT = /[\uE000-\uE0FF]/g;

/** Sets aside what is in quotes, and the names of chats: "the Tuesday 5s chat". */
export function withNamesKept(text: string): { text: string; names: string[] } {
  const names: string[] = [];
  const keep = (name: string) => String.fromCharCode(0xe000 + names.push(name) - 1);
  const isChatName = (name: string) =>
    name.split(" ").every((word) => !GRAMMAR.has(word) && !/^(?:chat|group)s?$/i.test(word));
  const kept = text
    .replace(KEPT, "")
    .replace(/"([^"]{1,100})"|(?<=^|\s)'([^']{1,100})'(?=[\s,.]|$)/g, (_, double, single) => keep(double ?? single))
    .replace(
      /(?<=\b(?:the|my|our) )((?:[^\s,.;]+ ){0,4}?[^\s,.;]+)(?= (?:whatsapp |group )?(?:chat|group|thread|channel)\b)/gi,
      (name) => (isChatName(name) && !/[\uE000-\uE0FF]/.test(name) ? keep(name) : name),
    );
  return { text: kept, names };
}

export const withNamesBack = (text: string, names: readonly string[]): string =>
  text.replace(KEPT, (mark) => names[mark.charCodeAt(0) - 0xe000] ?? "");

const MOST_WORDS = 5;

/** The name itself, or undefined where it holds a word that means something else. */
function nameIn(phrase: string): string | undefined {
  const name = phrase.replace(
    /^(?:(?:all|any|every)(?: of)? )?(?:(?:the|my|our|an?|those|these|their) )?|'s office$/gi,
    "",
  );
  if (isAddress(name)) return name;
  const words = name.split(" ");
  const isName = (word: string, index: number) =>
    /^[\p{L}\p{N}\uE000-\uE0FF#][\p{L}\p{M}\p{N}'.&_-]*$/u.test(word) &&
    !GRAMMAR.has(word.toLowerCase()) &&
    !OF_TIME.has(word) &&
    !(index === 0 && words.length > 1 && VERBS.has(word) && !isTopic(name));
  return words.length <= MOST_WORDS && words.every(isName) && !/^[\d.]+$/.test(name) ? name : undefined;
}

const MAIL = "e?mails?";
const TEXTS = "texts?|text messages?|sms|dms?";
const THINGS = `messages?|${MAIL}|${TEXTS}|stuff|things?|posts?|updates?|notices?|notifications?|alerts?|reminders?|pings?|news|paperwork|matters|business|issues|admin|chatter|noise`;
export const ANYTHING = `(?:anything|everything|anyone|anybody|everyone|everybody|something|someone|somebody|whatever|all|(?:(?:all|any|every|an?)(?: of)? )?(?:the |my )?(?:new )?(?:${THINGS}))(?: else)?`;
const ABOUT =
  "about|regarding|re|concerning|involving|mentioning|(?:that )?mentions?|(?:that has |having )?to do with|(?:related|relating) to";
const FROM = "(?:that comes |that comes in |coming |sent )?from|(?:sent )?by|at(?= \\S+\\.\\w)";
const CHAT = "(?:whatsapp |telegram |signal |slack |group )?(?:chat|group|thread|channel)|whatsapp";
const AND = /,? (?:and|or|nor|plus) |, ?| ?\/ ?/i;

const FIGURE = "(\\d{1,3}(?:,\\d{3})+|\\d{1,9})(\\.\\d\\d?)?(k)?";
const MONEY = `([$€£])? ?${FIGURE} ?([$€£]|dollars?|bucks|usd|euros?|eur|pounds?|quid|gbp)?`;
const SUM = whole(
  `(.*?) ?(?:(?:that are|that is|which are|if they are|when they are|if its|of|for|worth|costing) )?(?:(over|above|more than|bigger than|greater than|larger than|higher than|>)|(under|below|less than|smaller than|lower than|<)|(at least)|(up to|at most)|(?=[$€£\\d].* or )) ?${MONEY}(?: or (more|over|above|less|under|below))?`,
);

function sumIn(phrase: string): { rest: string; sum?: Sum } {
  const [, rest, over, under, least, , sign, figure = "", cents = "", thousand, named, or] = SUM.exec(phrase) ?? [];
  if (rest === undefined) return { rest: phrase };
  const amount = Number(figure.replaceAll(",", "") + cents) * (thousand ? 1000 : 1);
  const is = over ? "over" : under ? "under" : least || /more|over|above/i.test(or ?? "") ? "at least" : "at most";
  return { rest, sum: { is, amount, currency: signOf(sign ?? named ?? "") } };
}

const viaOf = (words: string): Target =>
  anywhere(MAIL).test(words) ? { via: "mail" } : anywhere(TEXTS).test(words) ? { via: "chat" } : {};

/** How the sentence introduces a name that has no word of its own to say what it is. */
export type TargetRole = "who" | "topic" | "either";

const IN_CHAT = whole(`(?:in |on )?(?:(.+?) (?:${CHAT})s?|(?:the |my )?(?:${CHAT}) (?:with|called|named) (.+))`);
const OF_THEIRS = whole(`(.+?)(?:('s|s')|[- ]related)? (${THINGS})|(.+?)[- ]related`);
const ROLE_AND_NAME = /^(?:my|our|the) ((?:\p{Ll}|-)+) (\p{Lu}.*)$/u;
const ANY = whole(ANYTHING);

function oneTarget(phrase: string, role: TargetRole): Target | undefined {
  if (ANY.test(phrase)) return viaOf(phrase);
  if (/^(?:anything |something )?(?:urgent|an emergency)(?: stuff| things| ones| messages)?$/i.test(phrase))
    return { topic: "urgent" };
  if (/^(?:in )?(?:all |any )?(?:the |my )?(?:group chats|groups)$/i.test(phrase)) return { via: "group" };
  const [, chat = "", other] = IN_CHAT.exec(phrase) ?? [];
  if (chat || other) {
    const name = nameIn(other ?? chat);
    if (!name || /^group$/i.test(name)) return undefined;
    return /s$/i.test(phrase) && isGroup(name) ? { who: name, via: "chat" } : { chat: name };
  }
  const [, owner, possessive, things = "", related] = OF_THEIRS.exec(phrase) ?? [];
  if (owner ?? related) {
    const isTheirs = possessive || role === "who";
    const theirs = oneTarget(`${owner ?? related}${possessive === "s'" ? "s" : ""}`, isTheirs ? "who" : "either");
    return theirs && { ...theirs, ...viaOf(things) };
  }
  const [, title = "", called] = ROLE_AND_NAME.exec(phrase) ?? [];
  const name = nameIn(
    called && (isGroup(title) || /-in-law/.test(title))
      ? called
      : phrase.replace(/^(?:any|every)(?:one|body) at /i, ""),
  );
  if (!name) return undefined;
  // "My daughter's school" is the school.
  const [, whose = "", which = ""] = /^(\S+?)(?:'s|') (.+)$/.exec(name) ?? [];
  if (isGroup(whose) && isGroup(which)) return { who: which };
  if (role === "who" || isAddress(name) || isGroup(name) || name === "Bill") return { who: name };
  return role === "topic" || isTopic(name) || !/^[\p{Lu}]/u.test(name) ? { topic: name } : { who: name };
}

function listed(phrase: string, role: TargetRole): Target[] | undefined {
  const items = phrase.split(AND);
  // "The soccer and PTA chats", "work and school emails".
  const shared = / (chats|groups|threads|emails|texts)$/i.exec(items.at(-1) ?? "")?.[0] ?? "";
  const targets = items.map((item, index) => {
    const isShort = index < items.length - 1 && !ANY.test(item) && !IN_CHAT.test(item) && !OF_THEIRS.test(item);
    return oneTarget(isShort && !isTopic(item) ? item + shared : item, role);
  });
  return targets.every((one) => one !== undefined) ? targets : undefined;
}

/** Each of one with each of the other. Undefined where both would fill the same field. */
function crossed(these: Target[] | undefined, those: Target[] | undefined): Target[] | undefined {
  const pairs = these?.flatMap((one) => those?.map((other) => [one, other] as const) ?? []) ?? [];
  const overlaps = pairs.some(([one, other]) => Object.keys(one).some((field) => field in other));
  return pairs.length === 0 || overlaps ? undefined : pairs.map(([one, other]) => ({ ...one, ...other }));
}

const NARROWINGS: [RegExp, TargetRole, TargetRole][] = [
  [whole(`(?:(.+) )?(?:in|on) (?=.*(?:${CHAT})s?$)(.+)`), "either", "who"],
  [whole(`(?:(.+?) )?(?:${ABOUT}) (.+)`), "who", "topic"],
  [whole(`(?:(.+?) )?(?:${FROM}) (.+)`), "topic", "who"],
  [whole(`(${ANYTHING}) (.+) (?:says|sends|writes|asks|posts|sends me)`), "topic", "who"],
];

function narrowed(phrase: string, role: TargetRole): Target[] | undefined {
  const { rest, sum } = sumIn(phrase);
  if (sum)
    return crossed(
      rest && !/^(?:the )?(?:ones|those)$/i.test(rest)
        ? narrowed(rest.replace(/\b(?:small|big|large) /i, ""), "topic")
        : [{}],
      [{ sum }],
    );
  for (const [pattern, left, right] of NARROWINGS) {
    const [, before, after] = pattern.exec(phrase) ?? [];
    const targets = after && crossed(before ? narrowed(before, left) : [{}], narrowed(after, right));
    if (targets) return targets;
  }
  return listed(phrase, role);
}

const ANOTHER = new RegExp(
  `(?:,? (?:and|or|nor) |, )(?=(?:${ANYTHING} )?(?:${ABOUT}|from|in) |${ANYTHING} (?:over|under))`,
  "i",
);
const BOTH_WAYS = anywhere(`(?:${MAIL}|${TEXTS}|messages?) (?:and|or) (?:${MAIL}|${TEXTS}|messages?)`, "g");

/** Empty for everything, and undefined where a word is left over. */
export function targetsIn(phrase: string, role: TargetRole): Target[] | undefined {
  if (phrase === "") return [];
  const lists = phrase
    .replace(BOTH_WAYS, "messages")
    .split(ANOTHER)
    .map((part) => narrowed(part, role));
  if (!lists.every((list) => list !== undefined)) return undefined;
  const targets = lists.flat();
  if (targets.every((one) => Object.keys(one).length > 0)) return targets;
  return targets.length === 1 ? [] : undefined;
}

const WRITES =
  "(?:e?mails?|texts?|messages?|writes?|posts?|repl(?:y|ies)|responds?|answers?|contacts?|gets? (?:back|in touch)|reach(?:es)? out|pings?|(?:says?|sends?|asks?(?: for)?)(?: me)?(?: " +
  `${ANYTHING})?|needs? (?:me|something|anything))(?: back)?(?: (?:to |with )?me)?`;
const ARRIVES = "(?:comes?(?: in| up| through)?|arrives?|lands?|shows? up|turns? up)";

const CONDITIONS: [RegExp, (found: string[]) => Target[] | undefined][] = [
  [
    whole(`(?:its|they are|there is|i (?:get|receive|hear)(?: back)?|you (?:see|get)) (.+)`),
    ([what = ""]) => targetsIn(what, "either"),
  ],
  [
    whole(`(.+?) ((?:${WRITES})(?: or ${WRITES})?)((?: (?:${ABOUT}|in|on) .+)?)`),
    ([who = "", verb = "", more = ""]) => {
      const from = targetsIn(who, "who");
      const both = crossed(from?.length === 0 ? [{}] : from, more ? targetsIn(more.trim(), "topic") : [{}]);
      return crossed(both, [/ or /i.test(verb) ? {} : viaOf(verb)]);
    },
  ],
  [whole(`(.+? (?:mentions?) .+)`), ([all = ""]) => targetsIn(all, "who")],
  [whole(`(.+?) ${ARRIVES}( (?:from|about) .+)?`), ([what = "", more = ""]) => targetsIn(what + more, "topic")],
  [whole(`(.+?) (?:is|are|gets?) mentioned`), ([what = ""]) => targetsIn(what, "topic")],
  [
    whole(`(.+?) (?:is|are) ((?:over|under|above|below|more|less|from|about) .+)`),
    ([what, more]) => targetsIn(`${what} ${more}`, "topic"),
  ],
];

/** What follows "if" or "unless": "my manager emails", "it's about the trip". */
export function conditionIn(phrase: string): Target[] | undefined {
  for (const [pattern, read] of CONDITIONS) {
    const found = pattern.exec(phrase);
    const targets = found && read(found.slice(1));
    if (targets?.length && targets.every((one) => Object.keys(one).length > 0)) return targets;
  }
  const [, one, other] = /^(.+?),? or (?:if |when )?(.+)$/i.exec(phrase) ?? [];
  const first = one ? conditionIn(one) : undefined;
  const second = first && other ? conditionIn(other) : undefined;
  return first && second && [...first, ...second];
}
