// The words that Insula knows the meaning of in a rule. Any other is looked for as it is written.
import type { Kind } from "../../noticing/noticing.ts";
import { stemOf, termsOf } from "./terms.ts";

export const phraseStems = (...texts: (string | undefined)[]): string[] => termsOf(texts.join(" ")).map(stemOf);

export const KIND_NAMES: Record<Kind, string> = {
  deadline: "deadline due date task",
  account: "account payment",
  promise: "promise",
  awaiting: "awaiting",
  conflict: "conflict clash double booking booked overlap mismatch calendar scheduling",
  waiting: "waiting unanswered question reply",
  travel: "travel trip journey",
  household: "household home house",
  secret: "secret password credential",
};

const TRAVEL = ["flight airline boarding plane", "train rail railway", "taxi cab ride"];

// An owner who says "deliveries" means the courier who says "parcel" too.
const ALIKE = [
  ...TRAVEL,
  "delivery parcel package courier shipment shipping",
  "bill invoice payment premium money",
  "newsletter promo promotion promotional marketing advert advertisement ad",
  "subscription renewal",
  "urgent emergency",
  "football soccer",
].map((family) => phraseStems(family));

export const alikeTo = (stem: string): string[] => ALIKE.find((family) => family.includes(stem)) ?? [stem];

const TOPICS = new Set([
  ...ALIKE.slice(0, -1).flat(),
  ...phraseStems(...Object.values(KIND_NAMES), "receipt appointment meeting survey spam sale rent tax invitation"),
]);

/** It names a sort of thing, and so is nobody's name. */
export const isTopic = (words: string): boolean => TOPICS.has(phraseStems(words).at(-1) ?? "");

const NAMES_OF = {
  travel: new Set(phraseStems(KIND_NAMES.travel, ...TRAVEL)),
  household: new Set(phraseStems(KIND_NAMES.household, "urgent emergency")),
};

export const namesKind = (words: string, kind: keyof typeof NAMES_OF): boolean =>
  phraseStems(words).some((stem) => NAMES_OF[kind].has(stem));

// Each is known by its first word. Until the owner says who is meant, any of its words is looked for in a name.
const KIN = [
  "mum mom mother mam mummy mommy mama",
  "dad father daddy papa",
  "grandma granny gran nan nana grandmother",
  "grandpa grandad granddad grandfather",
  ..."wife husband partner sister brother son daughter aunt uncle cousin".split(" "),
];
const ROLES = [
  ...KIN,
  "family relative",
  "parent",
  "kid children child",
  "work colleague coworker office job",
  "manager boss supervisor",
  "landlord landlady",
  "school elementary academy primary",
  "nursery daycare preschool kindergarten",
  "doctor gp dr",
  "neighbour neighbor",
  "lawyer solicitor attorney",
  "client customer",
  "babysitter sitter nanny",
  ..."friend team bank dentist vet accountant teacher coach ex girlfriend boyfriend roommate flatmate".split(" "),
].map((role) => role.split(" "));

export const singular = (word: string): string => word.replace(/(?<=\p{L}{2}[^s])s$/u, "");

/** The words of a name, less "my" and "the". */
export const wordsOfName = (name: string): string[] =>
  termsOf(name.replace(/^(?:my|our|the) /i, "").replace(/co-worker/i, "coworker")).map(singular);

export const roleNamed = (word: string): string[] | undefined => ROLES.find((role) => role.includes(word));

/** One spelling for a name, so that "my boss" is "the manager". */
export const keyOf = (name: string): string =>
  wordsOfName(name)
    .map((word) => roleNamed(word)?.[0] ?? word)
    .join(" ");

/** Only the owner can say who this is: "work", "my manager". */
export function isGroup(name: string): boolean {
  const words = wordsOfName(name);
  return words.length > 0 && words.every(roleNamed);
}

/** Who belongs to a group before the owner has said. */
export const surelyIn = (key: string): string[] =>
  KIN.slice(0, key === "family" ? undefined : key === "parent" ? 2 : 0).map((kin) => kin.replace(/ .*/, ""));

export const isAddress = (who: string): boolean =>
  /^\S*@\S+$|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^\+?[\d\s().-]{7,}$/i.test(who);

export const signOf = (money: string): string | undefined =>
  /(?<![a-z])\$|us\$|dollar|buck|usd/i.test(money)
    ? "$"
    : /€|eur/i.test(money)
      ? "€"
      : /£|pound|quid|gbp/i.test(money)
        ? "£"
        : undefined;
