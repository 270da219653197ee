import { matchesIn } from "./matches.ts";
import type { SecretKind, SecretSpan } from "./span.ts";
import { couldBe, couldBePlainPassword, type Token, tokensIn } from "./values.ts";
import { anyOf, COMPOUND_ENDS, secretNamesOf, wordOf } from "./words.ts";

const IS = `${anyOf("is")}(?: ${anyOf("now")})?`;
const CODE = "c[oó]d(?:e|igo|ice)";
// A code with no other name may be a postcode or a booking's, unless it is "your code" and its value is beside it.
const YOUR_CODE = `${anyOf("your")} (?:${CODE}(?=\\s?:| ${IS}[ :])|(?<=\\d ${IS} ${anyOf("your")} )(?:\\S+ ){0,2}\\S*?${CODE})`;
// So may one of six digits, but those are mostly one-time codes.
const SIX_DIGIT_CODE = `(?<!(?:booking|order|customer|error|post|postal|sort|zip) )(?:${CODE}|clave)(?=:? \\d{3} ?\\d{3}(?![ -]?\\d))`;

// The more particular name comes first.
const NAMES: [SecretKind, string][] = [
  ["recovery code", secretNamesOf("recovery code")],
  ["code", `${secretNamesOf("code")}|${YOUR_CODE}|${SIX_DIGIT_CODE}`],
  ["PIN", secretNamesOf("PIN")],
  ["password", secretNamesOf("password")],
  ["password", anyOf("looseNames")],
  ["key", secretNamesOf("key")],
];
const LOOSE_GROUP = 5;
const NAMED = new RegExp(
  `(?:(?<![\\w/?&=-])|(?=${COMPOUND_ENDS})(?<![/?&=]))(?:${NAMES.map(([, name]) => `(${name})`).join("|")})(?![\\w/])`,
  "gi",
);

const REACH = 140;
const LIST_REACH = 600;
const INTRODUCED = new RegExp(`(?:${wordOf("is", "now", "offers")}|[:=–—-])[\\s"“„«]*$`, "iu");
const STATED = new RegExp(
  `^(?: (?:${anyOf("of")} [^\\n.:,]{1,40}?|wi-?fi))?(?:['’]s|,?(?: ${anyOf("now")})? ${IS}(?:\\s?:)?|\\s?[:=])\\s*["“'‘]?$`,
  "iu",
);
const NAMES_SOMETHING_ELSE = new RegExp(`${wordOf("otherThings")}(?: ${IS})?[\\s:#.]*$`, "iu");
const CLAUSE_END = new RegExp(
  `^["”'’]?(?:[.,;!)]|[ \\t]*(?:\\r?\\n|$|[(–—!\\p{Extended_Pictographic}])| (?:-\\b|${wordOf("afterwards")}))`,
  "u",
);
const NOT_ITS_VALUE = new RegExp(wordOf("topics"), "iu");
const QUOTED = new RegExp(
  `^[^\\n.]{0,40}?(?:${wordOf("is")}|\\bto|[:=])\\s*["“„«]\\s?([^"”“»\\n[]{4,80}?)\\s?["”“»]`,
  "du",
);
const LISTED = new RegExp(
  `^[^\\n.]{0,60}?(?:${wordOf("is")}:?|[:\\n])\\s*((?:\\p{Ll}{3,12},?[ -]){3,30}\\p{Ll}{3,12})[ \\t]*(?:[.\\r\\n]|$)`,
  "du",
);
const A_SENTENCE = new RegExp(wordOf("grammar"), "u");
const OF_WORDS = /phrase|frase|words|w[oö]e?rter|pala[bv]ras|parole|zin|woorden/i;
const IS_THE = new RegExp(
  `\\s(?:[-–—<] ?)?(?:${anyOf("is")}|that['’]?s|=|for) (?:${anyOf("the", "your")}(?: \\S+){0,3} )?$`,
  "iu",
);
// "Das Passwort ist gespeichert" reads like "das Passwort ist gurkensalat".
const MAY_BE_A_PARTICIPLE =
  /^(?:\p{Ll}{0,6}ge|ver)\p{Ll}+(?:t|d|en)$|^\p{Ll}+(?:iert|lich|bar|ée?|[aiu]t[ao]|[ai]d[ao])$/u;

const kindOf = (match: RegExpExecArray): SecretKind => NAMES[match.slice(1).findIndex(Boolean)]?.[0] ?? "password";

/** The kind of secret that a text speaks of, if any. */
export function secretSpokenOf(text: string): SecretKind | undefined {
  const kinds = matchesIn(text.slice(0, 4000), NAMED).map(kindOf);
  return kinds.find((kind) => kind !== "key") ?? kinds[0];
}

/** Several words as one value: in quotes, or a phrase that fills the rest of its line. */
function phraseAfter(
  text: string,
  from: number,
  name: string,
  kind: SecretKind,
): Pick<Token, "start" | "end"> | undefined {
  const rest = text.slice(from, from + LIST_REACH);
  const listed = OF_WORDS.test(name) ? LISTED.exec(rest) : null;
  const wordy = listed && !A_SENTENCE.test(listed[1] ?? "") ? listed : null;
  const groups = kind === "recovery code" ? /^[^\d]{0,80}?((?:\d{4,5}[ ,\n-]{1,3}){1,30}\d{4,5})\b/d.exec(rest) : null;
  const spaced = kind === "code" || kind === "PIN" ? /^[^\d\n.]{0,40}?(\d{3} \d{3})(?! ?\d)/d.exec(rest) : null;
  const [start, end] = (QUOTED.exec(rest) ?? wordy ?? groups ?? spaced)?.indices?.[1] ?? [];
  return start === undefined || end === undefined ? undefined : { start: from + start, end: from + end };
}

function valuesAfter(text: string, match: RegExpExecArray, kind: SecretKind): SecretSpan[] {
  const from = match.index + match[0].length;
  const span = ({ start, end }: Pick<Token, "start" | "end">, doubtful = false) => ({
    start,
    end,
    kind,
    doubtful: doubtful || kind === "code",
  });
  const phrase = kind !== "key" && phraseAfter(text, from, match[0], kind);
  if (phrase) return [span(phrase)];

  const tokens = tokensIn(text, from, from + (kind === "recovery code" ? LIST_REACH : REACH));
  const between = (token: Token) => text.slice(from, token.start);
  const shaped = tokens.filter((token) => couldBe(kind, token.text));
  if (kind === "recovery code") return shaped.map((token) => span(token, NAMES_SOMETHING_ELSE.test(between(token))));

  const spans = shaped.map((token) => {
    const gap = between(token);
    const presented = gap.trim() === "" || INTRODUCED.test(gap) || /(?:\n|\s\/)\s*$/.test(gap);
    const near = gap.length < 25 && !/[.?!] /.test(gap);
    return span(
      token,
      NAMES_SOMETHING_ELSE.test(gap) ||
        !(presented || (near && kind === "password")) ||
        /\bpass(?:ed)?\b.*\n\n/.test(gap),
    );
  });
  if (kind !== "password" || match[LOOSE_GROUP]) return spans;
  const plain = tokens.find(
    (token) =>
      STATED.test(between(token)) &&
      !NOT_ITS_VALUE.test(between(token)) &&
      couldBePlainPassword(token.text) &&
      CLAUSE_END.test(text.slice(token.end, token.end + 12)),
  );
  return plain ? [span(plain, MAY_BE_A_PARTICIPLE.test(plain.text)), ...spans] : spans;
}

/** "Zq8!rain is the password", and "Zq8!rain - that's the wifi pw". */
function valueBefore(text: string, match: RegExpExecArray, kind: SecretKind): SecretSpan[] {
  const from = Math.max(0, match.index - 80);
  const link = IS_THE.exec(text.slice(from, match.index));
  const token = link && tokensIn(text, from, from + link.index).at(-1);
  return token && couldBe(kind, token.text)
    ? [{ start: token.start, end: token.end, kind, doubtful: kind === "code" }]
    : [];
}

const MOST_MENTIONS = 200;

/** Secrets that the words around them give away. Past many mentions it is a list, and all that could be a value is hidden. */
export function secretsInProse(text: string): SecretSpan[] {
  const mentions = matchesIn(text, NAMED);
  if (mentions.length === 0) return [];
  const listed = tokensIn(text, mentions[MOST_MENTIONS]?.index ?? text.length, text.length)
    .filter((token) => couldBe("recovery code", token.text) || couldBe("PIN", token.text))
    .map(({ start, end }): SecretSpan => ({ start, end, kind: "password", doubtful: true }));
  const read = mentions
    .slice(0, MOST_MENTIONS)
    .flatMap((match) => [...valuesAfter(text, match, kindOf(match)), ...valueBefore(text, match, kindOf(match))]);
  return [...read, ...listed];
}
