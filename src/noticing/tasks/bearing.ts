import { sameThread, type Task } from "../facts.ts";
import { shared, stemOf, wordSet } from "../language/terms.ts";
import { partyWordsOf, sameParty } from "../reading/parties.ts";
import type { Reading } from "../reading/reading.ts";
import { likeliest } from "./found.ts";

// Words that any two chores might share.
const COMMON = new Set(
  [
    ...wordSet(`
    pay send sign submit return complete receive confirm renew finish upload book call check reply answer due form fee bill
    invoice account amount balance order online portal link email mail message text number detail reminder notice required
    attach copy file help sort work office team date service customer reference ref total update information payment
  `),
  ].map(stemOf),
);

const SHORT_MESSAGE_TERMS = 24;

/** Any two long mails share some words, so there they must be shared by one sentence. */
function termsInCommon(terms: string[], reading: Reading): string[] {
  if (reading.terms.length <= SHORT_MESSAGE_TERMS) return shared(terms, reading.terms);
  const bySentence = reading.sentences.map((sentence) => shared(terms, [...reading.subjectTerms, ...sentence.terms]));
  return likeliest(bySentence, (common) => common.length) ?? [];
}

/** How a message bears on an open task. */
export interface Bearing {
  inThread: boolean;
  /** It is in the task's own thread or chat, or is to or from the same party elsewhere. */
  withParty: boolean;
  /** Terms in common, leaving out the parties' names. */
  common: number;
  /** Those of them that not every chore would share. */
  telling: number;
  /** It is about the task even if it comes from anyone, anywhere. */
  names: boolean;
}

export function bearingOn(task: Task, reading: Reading): Bearing {
  const inThread = sameThread(task.noticing.place, reading.place);
  const party = sameParty(task.people, reading.people);
  const partyWords = partyWordsOf(task);
  const both = termsInCommon(task.terms, reading);
  const common = party ? both.filter((term) => !partyWords.includes(term)) : both;
  const telling = common.filter((term) => !COMMON.has(term)).length;
  const mentionsParty =
    !party && shared(partyWords, reading.terms).some((word) => !both.includes(word) && !COMMON.has(word));
  const withParty = inThread || party === "surely" || (party === "perhaps" && common.length > 0);
  const weight = common.length + telling + (mentionsParty ? 2 : 0);
  return {
    inThread,
    withParty,
    common: common.length,
    telling,
    names: weight >= 3 && weight * 4 >= Math.min(reading.terms.length, task.terms.length),
  };
}
