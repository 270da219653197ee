import type { CalendarEntry, Message } from "../../events/event.ts";
import { type Kind, type Noticing, openUntil } from "../../noticing/noticing.ts";
import type { Wording } from "../../noticing/wording.ts";
import type { Wish } from "../decision.ts";
import { ripeAt } from "../timing.ts";
import { stemOf, wordsOf } from "./terms.ts";
import { type Target, understand } from "./understand.ts";

const stemsOf = (...texts: (string | undefined)[]): string[] =>
  wordsOf(texts.join(" ").replace(/['’]s\b/g, "")).map(stemOf);

const KIND_NAMES: Record<Kind, string> = {
  deadline: "deadline due date",
  account: "account payment",
  promise: "promise",
  awaiting: "awaiting",
  conflict: "conflict clash double booking booked overlap mismatch calendar scheduling",
  waiting: "waiting unanswered question reply people someone",
  travel: "travel trip journey",
  household: "household home house",
  secret: "secret password credential",
};

// An owner who says "deliveries" means the courier who says "parcel" too.
const FAMILIES = [
  "delivery parcel package courier shipment",
  "flight airline boarding plane",
  "train rail railway",
  "taxi cab ride",
  "bill invoice payment premium",
  "mum mom mother mam",
  "dad father",
  "football soccer",
].map((family) => stemsOf(family));

// "My sister Carla" and "the boss, Amir" are known by the name alone.
const ROLES = stemsOf(
  "sister brother cousin aunt uncle friend neighbour neighbor boss manager colleague ex husband wife partner landlord landlady law reminder",
);

function fits({ scope, words }: Target, places: Record<Target["scope"], Set<string>>): boolean {
  const stems = words.map(stemOf);
  const named = stems.filter((stem) => !ROLES.includes(stem));
  return (named.length > 0 ? named : stems).every((stem) =>
    (FAMILIES.find((family) => family.includes(stem)) ?? [stem]).some((alike) => places[scope].has(alike)),
  );
}

/** What the owner's standing instructions ask about a noticing. Only the owner's own words are ever read as such. */
export function wishesAbout(
  noticing: Noticing & Pick<Wording, "line">,
  cited: readonly (Message | CalendarEntry)[],
  standing: readonly { text: string; at: number }[],
  { now, zone }: { now: number; zone: string },
): Set<Wish> {
  const { kind, place, line } = noticing;
  // An instruction for a while binds only what would be told within it.
  const dueAt = Math.max(now, Math.min(ripeAt(noticing, zone), openUntil(noticing)));
  const messages = cited.filter((source) => source.type === "message");
  const person = stemsOf(
    place.person,
    place.personName,
    ...messages.flatMap(({ from, fromName, threadName }) => [from, fromName, threadName]),
  );
  const chat = stemsOf(
    place.title,
    ...messages.flatMap(({ source, thread, threadName }) => [source, thread, threadName]),
  );
  const said = stemsOf(
    KIND_NAMES[kind],
    line,
    ...cited.map((source) => (source.type === "message" ? source.text.slice(0, 1000) : source.title)),
  );
  const places = { person: new Set(person), chat: new Set(chat), topic: new Set([...person, ...chat, ...said]) };

  const instructions = standing.flatMap((one) => {
    const understood = understand(one, zone);
    return "instructions" in understood ? understood.instructions : [];
  });
  const binding = instructions.filter(
    ({ about, except, untilAt = Infinity }) =>
      dueAt < untilAt &&
      (about.length === 0 || about.some((target) => fits(target, places))) &&
      !except.some((target) => fits(target, places)),
  );
  return new Set(binding.map(({ wish }) => wish));
}
