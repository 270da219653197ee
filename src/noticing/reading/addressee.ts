import type { Message } from "../../events/event.ts";
import { isOwner, type Owner } from "../../events/people.ts";
import { wordSet, wordsOf } from "../language/terms.ts";
import { nameWords } from "./parties.ts";

/** Whom a sentence is put to. `shared`: the owner and a few others, none of them named. */
export type Addressee = "owner" | "shared" | "crowd" | "other";

const CROWD = wordSet(
  "all everyone everybody team folks guys both colleagues friends parents residents members staff gang y yall here channel families neighbours neighbors students lads ladies gents",
);
const NOT_A_NAME = wordSet(`
  hi hey hello dear morning afternoon evening good also so and but ok okay oh well sorry thanks please yes no yeah btw ps
  there again mate love hun babe sir madam boss man bro dude sis however otherwise finally first second lastly now then
  anyway actually unfortunately meanwhile right great perfect quick reminder note update important urgent question
  today tomorrow tonight yesterday monday tuesday wednesday thursday friday saturday sunday separately additionally
  apologies honestly ideally hopefully alternatively cheers brilliant lovely sure fine cool nice done subject re fyi
  i we you it this that he she they who what someone anyone anybody somebody mum mom dad`);

const GREETED =
  /^(?:hi|hey|hello|hiya|dear|(?:good )?(?:morning|afternoon|evening)|kia ora)\b[ ,]*([^,:;!?–—\n-]{1,40})(?:[,:;!–—-]|\.?$)/i;
const CALLED =
  /^@?(\p{Lu}[\p{L}'’]+(?:(?: and | & |\/| )\p{Lu}[\p{L}'’]+)?)(?: ?[,:–—-](?: |$)|$| (?=(?:can|could|will|would|do|did|are|have) (?:you|u)\b|[iI] need\b|please\b|pls\b))|(?:^| )@(\p{L}+)/u;
const ANYONE = /\b(?:any(?:one|body)|some(?:one|body)|any of you|you all|you guys|everyone|whoever)\b/i;

export const callingNames = (owner: Owner): string[] => [...new Set(owner.names.flatMap(nameWords))];

const isOwners = (word: string, names: string[]) =>
  names.some((name) => name === word || (word.length >= 3 && name.startsWith(word)));

/** The owner is spoken to or given a task, and not merely spoken of. */
function callsOwner(said: string, names: string[]): boolean {
  // "Dana Wilde" is someone else.
  const sentence = said.replace(
    /(\p{Lu}\p{Ll}+) (\p{Lu}\p{Ll}+)(?=,| is\b| will\b| from\b)/gu,
    (whole, first: string, last: string) =>
      names.includes(first.toLowerCase()) && !names.includes(last.toLowerCase()) ? "someone" : whole,
  );
  return names.some((name) =>
    new RegExp(
      `(?:^|@|[,.;:!?–—-] ?|\\b(?:hi|hey|dear|and|also|so|ok|oi|yo|thanks|can|could|will|would|need|needs|from|just|mr|mrs|ms|dr|coach|maam|madam|sir|miss|boss|chef|aunt\\w*|uncle)\\.? )${name}\\b(?!['’]s| (?:is|was|has(?! to)|had|said|says|did(?! (?:you|u))|told|thinks|and i)\\b)|\\b(?:you|u|your|ur)\\b.*\\b${name}[\\s?!.]*$`,
      "i",
    ).test(sentence.normalize("NFKD").replace(/\p{M}/gu, "")),
  );
}

function calledIn(sentence: string, names: string[]): Addressee | undefined {
  if (callsOwner(sentence, names)) return "owner";
  if (/^[\p{Lu}\s:!]+$/u.test(sentence)) return undefined;
  const match = GREETED.exec(sentence) ?? CALLED.exec(sentence);
  const words = wordsOf(match?.[1] ?? match?.[2] ?? "");
  if (words.length > 4) return undefined;
  if (words.some((word) => isOwners(word, names))) return "owner";
  if (words.some((word) => CROWD.has(word))) return "crowd";
  return words.length > 0 && !NOT_A_NAME.has(words[0] ?? "") ? "other" : undefined;
}

const FEW = 3;

/** The owner's name stands somewhere in the text. */
export const namesOwner = (text: string, owner: Owner): boolean => {
  const names = callingNames(owner);
  return wordsOf(text.slice(0, 1500)).some((word) => names.includes(word));
};

function byEnvelope({ source, group, to, cc = [] }: Message, owner: Owner): Addressee {
  if (source !== "mail") return group ? "crowd" : "owner";
  if (to === undefined || to.length === 0)
    return cc.some((who) => isOwner(owner, who)) ? "other" : to ? "crowd" : "owner";
  if (to.some((who) => isOwner(owner, who))) return to.length === 1 ? "owner" : to.length <= FEW ? "shared" : "crowd";
  return cc.some((who) => isOwner(owner, who)) ? "other" : "crowd";
}

/** Whom each sentence is put to. A name holds until the next one is called. */
export function addresseesOf(message: Message, sentences: readonly string[], owner: Owner): Addressee[] {
  const names = callingNames(owner);
  if (message.bulk && !message.group && namesOwner(message.text, owner)) return sentences.map(() => "owner");
  const envelope = byEnvelope(message, owner);
  // With nobody else there, any name is a pet name.
  if (envelope === "owner" && !message.cc?.length) {
    const greeted = message.source === "mail" && calledIn(sentences[0] ?? "", names);
    return sentences.map(() => (greeted === "crowd" ? "crowd" : "owner"));
  }
  const others = [...(message.to ?? []), ...(message.cc ?? [])].flatMap((who) => nameWords(who.replace(/@.*/, "")));
  let current = envelope;
  return sentences.map((sentence, index) => {
    const called = calledIn(sentence, names);
    const isPresent =
      message.source !== "mail" ||
      index === 0 ||
      wordsOf(sentence)
        .slice(0, 2)
        .some((word) => others.includes(word));
    if (called && (called !== "other" || isPresent)) current = called;
    return current !== "other" && called !== "owner" && ANYONE.test(sentence) && envelope !== "owner"
      ? "crowd"
      : current;
  });
}
