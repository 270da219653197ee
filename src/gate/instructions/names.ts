// The names in a rule, set beside the people whom the owner knows.
import { isNamed, membersOf, type RuleSender } from "./fitting.ts";
import { type Rule, Unclear } from "./rule.ts";
import { isAddress, isGroup, keyOf, wordsOfName } from "./vocabulary.ts";

/** Someone who has written, or is among the contacts. */
export interface KnownSender extends RuleSender {
  /** They are a list or a machine. */
  bulk?: boolean;
  wrote?: boolean;
}

export const whoIn = ({ about, except }: Rule): string[] =>
  [...about, ...except].flatMap(({ who, topic }) => who ?? (topic && isGroup(topic) ? topic : []));

/** Their name begins so. */
export function isCalled(name: string, { names, groupName }: RuleSender): boolean {
  const wanted = wordsOfName(name).join(" ");
  return [...names, groupName].some((one) => one && `${wordsOfName(one).join(" ")} `.startsWith(`${wanted} `));
}

/** "Sam" in a chat may be "Sam Lee" in mail, and "Acme Billing" and "Acme Support" are both Acme. */
function peopleCalled(name: string, known: readonly KnownSender[]): string[] {
  const [first = "", more] = wordsOfName(name);
  if (more || isAddress(name) || isGroup(name)) return [];
  const people = new Map<string, string>();
  for (const { names, handles, bulk } of known) {
    const isTheirDomain = handles.some((handle) => handle.toLowerCase().split("@")[1]?.includes(first));
    const full = names.find((one) => one && wordsOfName(one).length > 1 && wordsOfName(one)[0] === first);
    if (full && !bulk && !isTheirDomain) people.set(wordsOfName(full).at(-1) ?? "", full);
  }
  const surnames = [...people.keys()];
  return [...people].flatMap(([last, full]) =>
    surnames.some((other) => other !== last && other.startsWith(last)) ? [] : full,
  );
}

/** Throws `Unclear` for a first name that two people have. */
export function checkNames(rule: Rule, known: readonly KnownSender[], rules: readonly Rule[]): void {
  for (const name of whoIn(rule)) {
    const people = membersOf(name, rules).length > 0 ? [] : peopleCalled(name, known).sort();
    const named = people.slice(0, 4).map((one) => one.replace(/\s+/g, " ").slice(0, 40));
    if (people.length > 1)
      throw new Unclear(
        `“${name}” fits more than one person: ${named.join(" and ")}. Which do you mean? Nothing changes until you give the full name.`,
        rule,
      );
  }
}

/** No one sender is all of it. */
export const isMany = (name: string): boolean =>
  ["work", "family", "friend", "client", "team", "neighbour"].includes(keyOf(name));

/** The groups that a rule names and the owner has not explained. "Mum" needs no word where someone is called that. */
export const groupsToAsk = (rule: Rule, known: readonly KnownSender[], rules: readonly Rule[]): string[] =>
  whoIn(rule).filter((name) => {
    return (
      isGroup(name) && membersOf(name, rules).length === 0 && (isMany(name) || !known.some((one) => isNamed(name, one)))
    );
  });
