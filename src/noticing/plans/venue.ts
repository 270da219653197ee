import { abbreviates, shared, termsOf } from "../language/terms.ts";

const KIND_OF_PLACE =
  "hall|room|studio|office|warehouse|oval|reserve|park|ground|field|pitch|court|cent(?:re|er)|clinic|hospital|surgery|campus|library|church|chapel|hotel|pub|bar|cafe|café|restaurant|theat(?:re|er)|school|gym|pool|club|clubhouse|yard|depot|site|branch|building|arena|stadium|rink|street|road|lane|avenue|st|rd|gardens?|museum|gallery|barn|showgrounds?|annexe?|auditorium";

const LABELLED = /\b(?:(?:venue|location|address)(?::| is)|(?:where|place):)\s*([^.;\n]{3,60})/i;
const NAMED =
  /(?:\b(?:at|in)|@) (?:the |our |their )?((?:\p{Lu}[\p{L}'’.&-]*|\d+(?= \p{Lu}\p{Ll}))(?: (?:\p{Lu}[\p{L}'’&-]*|of|the|\d\w{0,3}\b(?![:.]\d| ?[ap]m)))*(?: (?:[a-z]+ )??(?:PLACE)\b)?)/u;
const BY_KIND = new RegExp(
  `(?:\\b(?:at|in)|@) (?:the |our |their )?((?:(?!at |in |on |the )\\p{L}[\\p{L}'’-]* ){1,3}(?:${KIND_OF_PLACE})\\b(?: [A-Z]?\\d+\\w?\\b)?)|\\b(room [A-Z]?\\d[\\w.]*\\w?)`,
  "iu",
);
const NAMED_PLACE = new RegExp(NAMED.source.replace("PLACE", KIND_OF_PLACE), "gu");

const COMMON = termsOf(
  `${KIND_OF_PLACE.replace(/[()?:|]/g, " ")} centre center theatre theater garden main loch lake beach bay hill mount car`,
);
const REMOTE = /\b(?:zoom|teams|meet|online|phone|video|link|tb[acd]|home|usual)\b/i;

const marksOf = (venue: string): string[] => [
  ...termsOf(venue).filter((term) => !COMMON.includes(term)),
  ...(venue.toLowerCase().match(/\b\d+[a-z]?\b/g) ?? []),
];

/** Where a sentence says that something is. */
export function venueIn(text: string): string | undefined {
  const byKind = BY_KIND.exec(text);
  const candidates = [
    LABELLED.exec(text)?.[1],
    ...[...text.matchAll(NAMED_PLACE)].map((match) => match[1]),
    byKind?.[1] ?? byKind?.[2],
  ];
  const venue = candidates.find((one) => one && marksOf(one).length > 0)?.replace(/(?: of| the|\.)+$/, "");
  // "Room 214, Library Annexe" is one place.
  return (
    venue &&
    venue +
      (/^(?:,| at| in)(?: the)?(?: \p{Lu}\p{Ll}+){2,3}/u.exec(text.slice(text.indexOf(venue) + venue.length))?.[0] ??
        "")
  );
}

/** Two places with nothing in common, in either one's name or in what was said around it. */
export function differentVenues(
  one: { venue?: string; line: string },
  other: { venue?: string; line: string },
): boolean {
  if (!one.venue || !other.venue || REMOTE.test(one.venue) || REMOTE.test(other.venue)) return false;
  const [a, b] = [marksOf(one.venue), marksOf(other.venue)];
  // A room may be inside the building that the other names, and a street may be its address.
  const [roomA, roomB, streetA, streetB] = [/^room \S+$/i, /\d.* (?:street|road|lane|avenue|st|rd|ave)\b/i].flatMap(
    (kind) => [kind.test(one.venue ?? ""), kind.test(other.venue ?? "")],
  );
  if (a.length === 0 || b.length === 0 || roomA !== roomB || streetA !== streetB) return false;
  const initials = (venue = "") => (venue.match(/\b\p{Lu}/gu) ?? []).join("").toLowerCase();
  if (a.includes(initials(other.venue)) || b.includes(initials(one.venue))) return false;
  const akin = a.some((mark) => b.some((its) => abbreviates(mark, its, /\d/.test(mark) ? 9 : 2)));
  return !akin && shared(a, termsOf(other.line)).length === 0 && shared(b, termsOf(one.line)).length === 0;
}
