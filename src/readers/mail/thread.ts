import { stableId } from "../../events/stable-id.ts";

const FORWARDS = "fwd?|wg|tr|rv|reenv|enc|i|doorst|vb|转发|転送";
const REPLIES = "re|aw|sv|vs|res|antw|odp|r|rif|ynt|ответ|回复|回覆|答复|返信";
const TAG = "\\[[^\\]]{1,40}\\](?=\\s*\\S)";
const PREFIX = new RegExp(`^\\s*(?:(?:${REPLIES}|${FORWARDS})\\.?\\s?(?:[[(]\\d+[\\])])?\\s?[:：]|${TAG})`);
const FORWARD_PREFIX = new RegExp(`^\\s*(?:${TAG}\\s*)?\\[?(?:${FORWARDS})\\.?\\s?[:：]`, "i");

/** Words that strangers choose alike. A subject made only of these says nothing about which conversation it is. */
const COMMON = new Set(
  `a about afternoon again an and any appointment are ask at availability bill booking call can catch catching chat
  check checking coffee confirmation contract day dinner document documents estimate evening favor favour feedback
  follow following followup for form friday from fyi good greetings happy hello help here hey hi important in info
  information inquiry enquiry intro introduction invitation invoice is it last lunch me meeting message monday month
  morning my need new next night no none note notes of on order our payment photos pictures plans please problem
  proposal question questions quick quote re receipt reminder report request review s saturday schedule signature
  small status subject sunday test thank thanks the there this thursday time to today tomorrow tonight tuesday up
  update urgent visit we wednesday week weekend what you your birthday january february march april may june july
  august september october november december due draft needed action required`.split(/\s+/),
);

export const hasReplyPrefix = (subject: string): boolean => PREFIX.test(subject.slice(0, 100).toLowerCase());

/** Only the outermost prefix counts: "Re: Fwd:" is a reply. */
export const hasForwardPrefix = (subject: string): boolean =>
  FORWARD_PREFIX.test(subject.slice(0, 100)) || (/\(fwd\)$/i.test(subject) && !hasReplyPrefix(subject));

function subjectWords(subject: string): string[] {
  let rest = subject.slice(0, 500).normalize("NFKC").toLowerCase();
  rest = /\(was:? (.+)\)\s*$/.exec(rest)?.[1] ?? rest;
  while (PREFIX.test(rest)) rest = rest.replace(PREFIX, "");
  return rest.replace(/\(fwd\)\s*$/, "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/**
 * A thread's key comes from one mail alone, so it is the same in any order, in any export and live. A first mail
 * cannot know whether its replies will carry reply headers, so the key rests on what both kinds repeat: the subject,
 * and, where that is too plain to tell conversations apart, the sender and first recipient, whom a reply swaps.
 */
export function threadOf(mail: { subject: string; from: string; to: string[]; fromMachine: boolean }): string {
  const words = subjectWords(mail.subject);
  const telling = words.length > 1 && !mail.fromMachine && words.some((word) => !COMMON.has(word));
  const people = telling ? [] : [mail.from, mail.to[0] ?? ""].sort();
  return stableId(words.join(" "), ...people);
}
