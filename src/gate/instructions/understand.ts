import { dateAndTime } from "../../events/time-in-words.ts";
import { timesIn } from "../../extraction/times/times.ts";
import type { Wish } from "../decision.ts";
import { wordSet, wordsOf } from "./terms.ts";

/** When and where an instruction was given. */
interface Writing {
  at: number;
  zone: string;
}

/** One thing that an instruction is about. */
export interface Target {
  /** Where its words must be found: in the sender, in the chat's name, or anywhere. */
  scope: "person" | "chat" | "topic";
  words: string[];
}

export interface Instruction {
  wish: Wish;
  /** Any one of these. Empty means everything. */
  about: Target[];
  except: Target[];
  untilAt?: number;
}

export type Understood = { instructions: Instruction[] } | { refusal: string };

const NOT =
  "(?:do ?n[o']?t|never|stop|no need to|quit|no more|no)(?: (?:ever|you|need to|need|want|want you to|want to|send|send me|give me|be|any|a))*";
const LOUD = "(?:push|buzz|ping|alert|notif|interrupt|wake|ring)\\w*(?: (?:me|my phone|notifications?|alerts?|up))*";
const ANY_WORD =
  "(?:(?:tell|remind|bother|nag|bug|pester|warn|chas|mention|flag|not[ei]|rais|track|watch|read|hear|know|worry|car|bring|say)\\w*)(?: (?:me|up|anything))*";

// The first that fits wins, so "don't push" is not read as "push".
const WISHES: [Wish, RegExp][] = [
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
const CHAT = /\b(?:chats?|groups?|channels?|threads?)\b/;
const PERSON = /\b(?:from|sent by)\b|\b(?:says|sends|writes|asks|texts)$/;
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

function targetsIn(phrase: string): Target[] {
  const scopeOf = (part: string) => (CHAT.test(part) ? "chat" : PERSON.test(part.trim()) ? "person" : undefined);
  return phrase
    .split(/,|\b(?:or|and|nor)\b/)
    .map(
      (part): Target => ({
        scope: scopeOf(part) ?? "topic",
        words: wordsOf(part.replace(/'s\b/g, "")).filter((word) => !FILLER.has(word)),
      }),
    )
    .filter((target) => target.words.length > 0);
}

/** When an "until Friday" or a "this week" ends, or undefined when that cannot be told. */
function endOf(phrase: string, writing: Writing): number | undefined {
  const text = phrase
    .replace(/.*\b(this|next) (week|month)$/, "end of $1 $2")
    .replace(/^for (?:the next )?/, "within ")
    .replace(/.*weekend$/, "this sunday");
  return timesIn([text], writing)[0]?.[0]?.at;
}

function instructionIn(whole: string, writing: Writing): Instruction | string | undefined {
  const limit = FOR_A_WHILE.exec(whole)?.[0];
  const sentence = whole.replace(FOR_A_WHILE, "");
  const [wish, pattern] = WISHES.find(([, pattern]) => pattern.test(sentence)) ?? [];
  if (!wish || !pattern) return undefined;
  if (REVERSED.test(sentence)) return "To undo an instruction, remove it.";
  const start = sentence.search(pattern);
  const after = sentence.slice(start).replace(pattern, " ").split(REASON)[0] ?? "";
  const [wanted = "", except = ""] = after.split(EXCEPT);
  if (CONDITION.test(wanted)) return "I cannot keep an instruction to certain hours or days. Quiet hours can do that.";
  const about = targetsIn(wanted).length > 0 ? targetsIn(wanted) : targetsIn(sentence.slice(0, start));
  if (about.length === 0 && !/\b(?:anything|everything|at all|ever)\b/.test(sentence) && !except) return undefined;
  const untilAt = limit === undefined ? undefined : endOf(limit.trim(), writing);
  if (limit && !untilAt) return 'I cannot tell when it should end. Give a day, like "until Friday".';
  return { wish, about, except: targetsIn(except), untilAt };
}

/** What a standing instruction in plain words asks for. One that cannot be kept whole is refused, and binds nothing. */
export function understand({ text, at }: { text: string; at: number }, zone: string): Understood {
  const sentences = text
    .slice(0, 2000)
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/(?<!\b(?:mrs?|ms|dr|st))[.!?;](?:\s+|$)|\n|,? but (?=always|never|do)/);
  const found = sentences.flatMap((sentence) => instructionIn(sentence, { at, zone }) ?? []);
  const refusal = found.find((one) => typeof one === "string");
  const instructions = found.filter((one) => typeof one !== "string");
  if (refusal) return { refusal };
  if (instructions.length > 0) return { instructions };
  return {
    refusal:
      'Say "leave … alone", "don\'t push me about …" or "always push me about …", and name a chat, a person, a kind or a topic.',
  };
}

const named = (targets: Target[]): string =>
  targets
    .map(
      ({ scope, words }) =>
        `${{ person: "anything from", chat: "the chat", topic: "anything about" }[scope]} “${words.join(" ")}”`,
    )
    .join(" or ");

const PROMISES: Record<Wish, string> = {
  "leave-alone": "I will say nothing of",
  "never-push": "I will leave a note, and never push, for",
  "always-push": "Outside quiet hours I will push, where I would have left a note, for",
};

/** Insula's answer to an instruction: what it will do, or that it did not understand. */
export function sayBack(understood: Understood, zone: string): string {
  if ("refusal" in understood) return `I did not understand that, so nothing changes. ${understood.refusal}`;
  const said = understood.instructions.map(({ wish, about, except, untilAt }) => {
    const limits = [
      except.length > 0 && `, except ${named(except)}`,
      untilAt && `, until ${dateAndTime(untilAt, zone)}`,
    ];
    return `${PROMISES[wish]} ${named(about) || "anything"}${limits.filter(Boolean).join("")}.`;
  });
  return said.join(" ");
}
