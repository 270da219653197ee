import { matchesIn } from "./matches.ts";
import type { SecretKind, SecretSpan } from "./span.ts";
import { anyOf, wordOf } from "./words.ts";

// Secrets that their shape gives away. Where a pattern has a group, that is the value.
const SHAPES: [SecretKind, RegExp][] = [
  ["key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/dg],
  [
    "key",
    /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|xapp-|npm_|hf_|whsec_|shpat_|dop_v1_|AIza|SG\.)(?=[\w.-]{0,80}\d)[\w.-]{15,400}\w/dg,
  ],
  ["key", /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg],
  ["key", /(?<![\w-])eyJ[\w-]{10,2000}\.[\w-]{10,4000}\.[\w-]{10,2000}/dg],
  ["key", /\bBearer ((?=\S{0,80}\d)[\w.~+/=-]{16,})/dg],
  ["key", /_(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PWD)["']? ?[=:] ?["']?([^\s"'`$<[{]{6,})/dgi],
  ["password", /:\/\/[^\s:/@]{1,64}:([^\s@/[]{3,128})@\w/dg],
];

const DIGIT_GROUPS = /(?<![\w./=#+-])(?:\d{13,19}|\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![\w-]|\.\d)/g;
const ISSUERS = /^(?:4|5[1-5]|2[2-7]|3[04-8]|6)/;
const CARD_WORDS = new RegExp(wordOf("card"), "iu");
const OTHER_NUMBER = new RegExp(`${wordOf("otherNumbers")}[^\\d\\n]{0,25}$|\\b[A-Z]{2}\\d\\d (?:\\w{4} )?$`, "iu");
const SECURITY_CODE = new RegExp(`\\b${anyOf("securityCode")}(?!\\p{L})[^\\d\\n]{0,15}(\\d{3,4})\\b`, "dgiu");

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

function spanOf(match: RegExpExecArray, kind: SecretKind): SecretSpan {
  const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
  return { start, end, kind };
}

/** One long number in ten passes the checksum by chance, so what is said around it counts too. */
function cardNumbers(text: string): SecretSpan[] {
  const cards = matchesIn(text, DIGIT_GROUPS).flatMap((match) => {
    const digits = match[0].replace(/\D/g, "");
    const before = text.slice(Math.max(0, match.index - 60), match.index);
    const called = CARD_WORDS.test(before + text.slice(match.index, match.index + 60));
    const sound = ISSUERS.test(digits) && passesLuhn(digits);
    if (!called && (!sound || OTHER_NUMBER.test(before))) return [];
    return {
      ...spanOf(match, "card number"),
      doubtful: !sound && !/\b(?:exp|cv[vc])/i.test(text.slice(match.index, match.index + 60)),
    };
  });
  return cards.length === 0
    ? []
    : [...cards, ...matchesIn(text, SECURITY_CODE).map((match) => spanOf(match, "card number"))];
}

export const secretsByPattern = (text: string): SecretSpan[] => [
  ...SHAPES.flatMap(([kind, shape]) => matchesIn(text, shape).map((match) => spanOf(match, kind))),
  ...cardNumbers(text),
];
