// With Unicode's classes these long patterns take seconds to compile, and the words that they seek are all in Latin letters.
const LETTER = "\\w\\u00c0-\\u017f";

export const ENDS = `(?![${LETTER}@]|['.][a-z])`;

export const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, "i");
export const anywhere = (pattern: string, flags = ""): RegExp =>
  new RegExp(`(?<![${LETTER}'@])(?:${pattern})${ENDS}`, `i${flags}`);

const respelling = (pairs: [string, string][]) => {
  const patterns = pairs.map(([typed, meant]) => [anywhere(typed, "g"), meant] as const);
  return (text: string) => patterns.reduce((so, [typed, meant]) => so.replace(typed, meant), text);
};

const inFull = respelling([
  ["tmrw?|tmw|tomoz?|2moro|tomm?orr?ow", "tomorrow"],
  ["tonite", "tonight"],
  ["til|till|'til|untill|unitl", "until"],
  ["wknd(s?)", "weekend$1"],
  ["everyday", "every day"],
  ["abt", "about"],
  ["b4", "before"],
  ["nxt", "next"],
  ["evry", "every"],
  ["(?:rmind|remnd|remid|remidn|reminde|remine|remin|remmind|reimnd|remimd)(?= me)", "remind"],
]);

// A slip in one of these would otherwise pass for part of a name.
const LONG_WORDS =
  "tomorrow tonight weekend weekends weekday weekdays tuesday tuesdays wednesday wednesdays thursday thursdays saturday saturdays afternoon afternoons january february september november december immediately notification notifications anything everything newsletter newsletters".split(
    " ",
  );

function isOneSlip(typed: string, word: string): boolean {
  let same = 0;
  while (same < typed.length && typed[same] === word[same]) same++;
  const [a, b] = [typed.slice(same), word.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || `${a[1]}${a[0]}${a.slice(2)}` === b;
}

function mended(typed: string): string {
  const word = typed.toLowerCase();
  return LONG_WORDS.includes(word) ? typed : (LONG_WORDS.find((long) => isOneSlip(word, long)) ?? typed);
}

/** The owner's words with slips and shorthand put right. A reminder quotes from this. */
export const tidied = (text: string): string =>
  inFull(
    text
      .normalize("NFKC")
      .replace(/[‘’`]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/\p{Cf}/gu, "")
      .replace(/(?<=\d ?)([ap])\.m\b(?:\.(?! \p{Lu}))?/gu, "$1m")
      .replace(/ ?@ ?(?=\d{1,2}(?::\d\d)? ?(?:[ap]m)?(?:\s|$))/g, " at ")
      .replace(/[^\S\n]+/g, " ")
      .replace(/(?<![\w@.])[a-z]{6,14}(?![\w@]|\.\w)/gi, mended),
  ).trim();

const GREETING = /^(?:(?:hey|hi|hello|ok|okay|so|oh|um|also|and|actually|insula|yo|btw)\b[,:!]? *)+/i;
const ASKING =
  /^(?:(?:can|could|would|will) (?:you|u) |i(?:'d| would) like you to |i (?:want|need) you to |you can |do ?n[o']?t forget to (?=remind)|remember to (?=remind))/i;
const PLEASE = /^(?:please|pls|plz|kindly)\b,? *|,? *\b(?:please|pls|plz|thanks|thank you|thx|cheers|ok|okay)$/gi;

/** Without the words at either end that only make it polite. */
export function direct(text: string): string {
  const bare = text
    .replace(/^[\s,:]+|[\s,.!?:\p{Extended_Pictographic}\p{M}]+$/gu, "")
    .replace(GREETING, "")
    .replace(PLEASE, "")
    .replace(ASKING, "");
  return bare === text ? bare : direct(bare);
}

/** One spelling for each contraction, and none of the words that only add weight. */
export const plain = (text: string): string => contracted(text).replace(/ +/g, " ").replace(/ ,/g, ",").trim();

const contracted = respelling([
  ["(do|does|did|has|have|is|are|should|need)(?: not|n't)", "$1nt"],
  ["can't|cannot", "cant"],
  ["won't|will not", "wont"],
  ["i'?m|i am|we're|we are|i'll be|i will be|we'll be", "im"],
  ["it's|it is|that's|thats|that is", "its"],
  ["(he|she|there|what)'?s", "$1 is"],
  ["(\\w+)'s (?=a vip|urgent|important|my )(\\w+)", "$1 is $2"],
  ["(is|are)(?:nt| not) (urgent|important|an? vips?) any ?more", "$1 no longer $2"],
  ["they'?re", "they are"],
  ["(i|we)'ll", "$1 will"],
  ["i'd", "i would"],
  ["i've", "i have"],
  ["wanna", "want to"],
  ["lemme", "let me"],
  ["u", "you"],
  ["msg(s?)", "message$1"],
  ["e-mail(s?)", "email$1"],
  ["notifs?", "notifications"],
  ["w/?", "with"],
  ["&|\\+(?= )", "and"],
  [
    "please|pls|plz|completely|entirely|totally|really|absolutely|definitely|ever|at all|whatsoever|any ?more|from now on|going forward|in (?:the )?future|for (?:good|now)|forever|permanently|until further notice|until i say (?:so|otherwise)",
    "",
  ],
]);
