import { matchesIn } from "./matches.ts";
import type { SecretKind, SecretSpan } from "./span.ts";
import { couldBe, couldBePlainPassword, type Token, tokensIn } from "./values.ts";

// The more particular name comes first.
const NAMES: [SecretKind, string][] = [
  ["recovery code", "(?:recovery|back-?up|2fa backup|restore) (?:codes?|keys?|phrase|words)|seed (?:phrase|words)"],
  [
    "code",
    "(?:door|gate|entry|access|lock ?box|key ?(?:safe|box|pad)|verification|one.time|dial-in|meeting|conference|participant) (?:pass ?)?(?:code|pin)|otp",
  ],
  ["PIN", "pin(?: (?:number|code|no))?|(?:alarm|safe|unlock) (?:code|combination)"],
  [
    "password",
    "p[as]{2,4} ?w[ord]{1,4}s?|pass ?(?:phrase|code)|p/?wd?|pword|pswd|pass(?= ?[:=]| is\\b)|log-?in(?: details)?|creds|credentials",
  ],
  ["key", "(?:api|secret|access|private|ssh|licen[cs]e|auth|client) ?(?:key|token|secret)|key|token|secret"],
];
const NAMED = new RegExp(`(?<![\\w/?&=-])(?:${NAMES.map(([, name]) => `(${name})`).join("|")})(?![\\w/])`, "gi");

const REACH = 140;
const LIST_REACH = 600;
const INTRODUCED = /(?:\b(?:is|it['’]?s|was|now|be|to|as|use|try|just)|[:=–—-])\s*$/i;
const STATED = /^(?: (?:for|to|on) [^\n.:,]{1,40}?)?(?:['’]s| is(?: now| still| just)?| ?[:=]| is:)\s*["“'‘]?$/i;
const NAMES_SOMETHING_ELSE =
  /\b(?:user ?(?:name|id)?|ref\w*|ticket|invoice|order|room|unit|flat|network|ssid|id|number|no|case|version|ext\w*|on|in|at|since|of|call|ends?|ending)\b(?: is)?[\s:#.]*$/i;
const CLAUSE_END =
  /^["”'’]?(?:[.,;!)]|[ \t]*(?:\r?\n|$|[(–—\p{Extended_Pictographic}])| (?:-|all|no|with|btw|lol|x+|but|if)\b)/u;
const NOT_ITS_VALUE =
  /\b(?:reset|polic(?:y|ies)|manager|protect\w*|page|screen|link|attempts?|issues?|hint|status|subject|re)\b/i;

const kindOf = (match: RegExpExecArray): SecretKind => NAMES[match.slice(1).findIndex(Boolean)]?.[0] ?? "password";

/** The kind of secret that a text speaks of, if any. */
export function secretSpokenOf(text: string): SecretKind | undefined {
  const kinds = matchesIn(text.slice(0, 4000), NAMED).map(kindOf);
  return kinds.find((kind) => kind !== "key") ?? kinds[0];
}

/** Several words as one value: in quotes, or a phrase that fills the rest of its line. */
function phraseAfter(text: string, from: number, name: string): Pick<Token, "start" | "end"> | undefined {
  const rest = text.slice(from, from + LIST_REACH);
  const quoted = /^[^\n.]{0,40}?(?:\bis|\bto|[:=])\s*["“]([^"”\n[]{4,80})["”]/d.exec(rest);
  const listed =
    /phrase|words/i.test(name) &&
    /^[^\n.]{0,60}?(?:\bis\b:?|\bare\b:?|[:\n])\s*((?:[a-z]{3,12},?[ -]){3,30}[a-z]{3,12})[ \t]*(?:[.\r\n]|$)/d.exec(
      rest,
    );
  const groups = /codes?|key/i.test(name) && /^[^\d]{0,80}?((?:\d{4,5}[ ,\n-]{1,3}){1,30}\d{4,5})\b/d.exec(rest);
  const wordy = listed && !/\b(?:the|and|you|your|that|with|not|for)\b/.test(listed[1] ?? "") && listed;
  const [start, end] =
    (quoted || wordy || (/recovery|back|restore/i.test(name) && groups) || undefined)?.indices?.[1] ?? [];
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
  const phrase = kind !== "key" && phraseAfter(text, from, match[0]);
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
  if (kind !== "password" || /^(?:log|cred)|^pass$/i.test(match[0])) return spans;
  const plain = tokens.find(
    (token) =>
      STATED.test(between(token)) &&
      !NOT_ITS_VALUE.test(between(token)) &&
      couldBePlainPassword(token.text) &&
      CLAUSE_END.test(text.slice(token.end, token.end + 12)),
  );
  return plain ? [span(plain), ...spans] : spans;
}

/** "Zq8!rain is the password", and "Zq8!rain - that's the wifi pw". */
function valueBefore(text: string, match: RegExpExecArray, kind: SecretKind): SecretSpan[] {
  const from = Math.max(0, match.index - 80);
  const link = /\s(?:[-–—<] ?)?(?:is|that['’]?s|thats|=|for) (?:the|my|our|your)(?: \S+){0,3} $/i.exec(
    text.slice(from, match.index),
  );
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
