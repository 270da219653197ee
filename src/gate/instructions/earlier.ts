// An instruction that was stored as words alone was read by keywords. This tells whether its rules now mean the same.
import type { Effect, Rule } from "./rule.ts";
import { termsOf, wordSet } from "./terms.ts";

const NOT =
  "(?:do ?n[o']?t|never|stop|no need to|quit|no more|no)(?: (?:ever|you|need to|need|want|want you to|want to|send|send me|give me|be|any|a))*";
const LOUD = "(?:push|buzz|ping|alert|notif|interrupt|wake|ring)\\w*(?: (?:me|my phone|notifications?|alerts?|up))*";
const ANY_WORD =
  "(?:(?:tell|remind|bother|nag|bug|pester|warn|chas|mention|flag|not[ei]|rais|track|watch|read|hear|know|worry|car|bring|say)\\w*)(?: (?:me|up|anything))*";

// The first that fits wins, so "don't push" is not read as "push".
const WISHES: [Effect, RegExp][] = [
  [
    "never-push",
    new RegExp(
      `\\b${NOT} ${LOUD}|\\b(?:only|just) (?:(?:leave|send|give) (?:me )?)?(?:a |as )?notes?\\b|\\bnotes? only\\b`,
    ),
  ],
  [
    "leave-alone",
    new RegExp(
      `\\b${NOT} ${ANY_WORD}|\\bleave\\b(?=.*\\b(?:alone|be|to me|out)\\b)|\\b(?:ignore|mute|silence|skip|disregard|forget about|never mind|hands off|not interested in|(?:stay|keep|butt) (?:out of|away from|quiet|silent)|(?:say|tell me) nothing)\\b`,
    ),
  ],
  [
    "always-push",
    new RegExp(`\\b(?:always )?${LOUD}|\\b(?:tell me|let me know) (?:right away|at once|immediately|straight away)`),
  ],
];

const REVERSED = /\b(?:do ?n[o']?t|never|stop) (?:ever )?(?:ignor|mut|skip|leav|silenc)/;
const REASON =
  /\s(?:until|till)\s|[,;:]\s*(?:i|it|its|they|he|she|we|that|thats|this|those|my \w+ (?:is|does|handles|deals)|a note|notes?|just|please|thanks)\b|\s(?:because|since|as i|cos|so i|i (?:will|can|already|know|have)|i'll)\b|\s[-–—]\s|\(/;
const EXCEPT = /\b(?:except|unless|other than|apart from|but not)\b/;
const FOR_A_WHILE =
  /\b(?:until|till) (?!further|i say|i tell)[^,;]+|\b(?:for )?(?:the rest of )?(?:this (?:week|weekend|month)|today|tonight)\b|\bfor (?:the next )?\w+ (?:hours?|days?|weeks?)\b/;
const CONDITION = /\b(?:before|after|between|during|at night|on weekends?|at weekends?|weekdays|while)\b/;

const FILLER = wordSet(`
  abt msg msgs pls plz thx ur
  a about again all alone always an and any anymore anyone anything are at be by can channel channels chat chats comes
  coming completely concerning could do email emails entirely even ever every everything for from future going group
  groups i if im in insula involving is it its just leave like mail mails me mention mentions message messages more my
  note notes now of on only or our out over please posts regarding related says sends sent stuff text texts thanks that
  the their them there theres these thing things this those thread threads to up what whatever when whenever with writes
  you re paperwork matters business issues updates notices admin asks phone needs need happens
`);

const summary = (effect: Effect, about: string, except: string, ends: boolean) => {
  const words = (phrase: string) =>
    [...new Set(termsOf(phrase))].filter((word) => !FILLER.has(word) && word !== "nor").sort();
  return JSON.stringify([effect, words(about), words(except), ends]);
};

/** Empty for one that was refused. */
function meantBefore(text: string): string[] {
  const sentences = text
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/(?<!\b(?:mrs?|ms|dr|st))[.!?;](?:\s+|$)|\n|,? but (?=always|never|do)/);
  const meant = [];
  for (const whole of sentences) {
    const sentence = whole.replace(FOR_A_WHILE, "");
    const [effect, pattern] = WISHES.find(([, pattern]) => pattern.test(sentence)) ?? [];
    if (!effect || !pattern) continue;
    const start = sentence.search(pattern);
    const [wanted = "", except = ""] = (sentence.slice(start).replace(pattern, " ").split(REASON)[0] ?? "").split(
      EXCEPT,
    );
    if (REVERSED.test(sentence) || CONDITION.test(wanted)) return [];
    const about = [wanted, sentence.slice(0, start)].find((part) => termsOf(part).some((word) => !FILLER.has(word)));
    if (about || except || /\b(?:anything|everything|at all|ever)\b/.test(sentence))
      meant.push(summary(effect, about ?? "", except, FOR_A_WHILE.test(whole)));
  }
  return meant;
}

export function meansTheSame(text: string, rules: readonly Rule[]): boolean {
  const named = (targets: Rule["about"]) => targets.flatMap(({ who, chat, topic }) => [who, chat, topic]).join(" ");
  const isNew = ({ about, except, days, hours, from }: Rule) =>
    days ?? hours ?? from ?? [...about, ...except].some(({ via, sum }) => via ?? sum);
  const meant = rules.map((rule) =>
    summary(rule.effect, named(rule.about), named(rule.except), rule.until !== undefined),
  );
  return !rules.some(isNew) && meant.join() === meantBefore(text).join();
}
