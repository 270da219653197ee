import { HOUR } from "../../events/time.ts";
import { CUES, TOPIC_CUES } from "../acts/cues.ts";
import { deedIn, nameAt, quoted } from "../claims.ts";
import { comingIn, type Reading, type Sentence } from "../reading/reading.ts";
import type { When } from "../when/when.ts";
import { earliest, type Found, likeliest } from "./found.ts";

const ASKS = 0.5;
// Among many sentences, one will look like a request by chance.
const LONG = 10;
const ASKS_AMONG_MANY = 0.7;
const SURELY = 0.8;
const ASKS_WITH_NO_CUE = 0.7;
const ASKS_IN_A_SUBJECT = 0.9;
const OBLIGES = 0.5;
const PLANS = 0.5;
const PROMISES = 0.5;
/** For a service's notice: its topic's chances, and then its sentences'. */
const NOTICE = {
  leastObligation: 0.15,
  bulletinsObligation: 0.6,
  mostPitch: 0.2,
  pressingDuty: 0.35,
  pressingAsk: 0.6,
  /** What a limit ("by Friday") adds, and the most that the ask beside it counts for. */
  limitAdds: 0.15,
  mostFromAnAsk: 0.6,
  bulletinSentences: 14,
};
// "I'll ring you in ten", or a code that lasts ten minutes, is over before a word could help.
const TOO_SOON_MS = HOUR / 2;

const OPTIONAL =
  /\b(?:(?<!(?:know\w*|ask\w*|wonder\w*|me|check|see|say) )(?:if|should) you (?:would like|wish|want|prefer|are interested|can not|are unable|need to|do not (?:wish|want)|have any|decide|choose|change)|(?:anyone|those|anybody|\w+s|staff|people) (?:who (?:wish|want|would|are interested)|wishing|wanting|interested)|(?:anyone|anybody|those) (?:who|with)|if you do (?:need|want|wish)|to (?:enroll?|register (?:for|your interest)|cancel|opt out|reschedule|unsubscribe|change your)|optional|coupons?|vouchers?|promo code|no (?:need to|action|obligation)|do not need to|nothing (?:is )?(?:needed|required|to do))\b/;
const BY_HAND =
  /\b(?:not|no|off|without|cancelled|failed|declined|unable|bounced|returned|ended|stopped|set up|sign up|switch to|enrol+)\b(?: \w+){0,5} (?:auto|direct debit|standing order)|\b(?:auto\w*|direct debits?|standing orders?)(?: \w+){0,4} (?:not|off|failed|declined|cancelled|bounced|returned|unsuccessful|ended|disabled|suspended|paused|lapsed|expired)\b/;
const PAYS_ITSELF =
  /\b(?:auto ?pay\w*|auto (?:renew|debit)\w*|direct debit|standing order|card on file|automatically (?:\w+ )?(?:renew|paid|pay|charge|collect|debit|deduct|take|draft|bill)\w*|(?:renew|paid|charge|collect|debit|deduct|taken|draft|bill|withdraw)\w*(?: \w+){0,4} automatically|(?:automatic|recurring) (?:payment|renewal|withdrawal|charge|debit)|pre ?authori[sz]ed|will be (?:withdrawn|taken|collected|debited|charged|deducted|drafted) (?:\w+ ){0,3}(?:from|to) (?:your|the) (?:\w+ ){0,2}(?:account|card))/;
const WANTS_WORDS =
  /\b(?:let (?:me|us) know|tell (?:me|us)|confirm|rsvp|reply|respond|answer|decide|decision|yes or no|which|whether|need to know|get back|(?:are|do|did) you|what|when|where|who|how)\b/;
const DELIVERS = /\b(?:send|pay|submit|return|sign|finish|upload|transfer|complete|file|email|review|approve|renew)\b/;
const HAS_A_LIMIT =
  /\b(?:need|needs|needed|closes|shuts|goes (?:to|out|off)|deadline|due|cut ?off|(?:have|has|got) to)\b/;
const SOMEONE_ELSES =
  /\b(?:i|he|she|they) (?:\w+ )?(?:have to|has to|need to|needs to|got to|must)\b|\b(?:my|his|her|their) (?:\w+ ){1,3}(?:is|are) due\b/;
const ONLY_INFORMS =
  /\b(?:(?:just |only |purely )?so (?:that )?you (?:know|are aware)|fyi|for (?:your )?(?:information|visibility)|nothing (?:for you|you need)|not your (?:job|problem)|(?<!i |we |you )(?:is|are) (?:doing|writing|sending|handling|filing|on|taking care of|dealing with|sorting) (?:it|this|that))\b/;
const PUT_TO_THE_READER = /\?|\b(?:your?|need)\b/;
const THE_WRITERS = /\b(?:my|our)\b/;
const TURNS_TO_THE_READER = /\b(?:yours?|you|please)\b/;
const SAYS_YOU = /\byour?\b/;
const THE_SENDER_WILL = /\b(?:we|it) will (?:\w+ ){1,6}(?:by|within)/;
const BINDS_THE_READER = /\b(?:your?|must|please)\b/;
const HANDED_OVER_ON_A_DAY = /\b(?:it|them|me|over|in|back) DAY\b(?: \?| please|$)/;
const BINDS_EVERYONE = /\b(?:your?|please|must|everyone|all)\b/;
const NAMES_A_LIMIT = /\b(?:before|by then|closes|deadline|cut ?off)\b/;
const LIST_ITEM = /^(?:\(?[\da-c][.)]|[-*•])\s*\S/;

const RHETORICAL =
  /^(?!.*\byour?\b).*\b(?:really|even|ever|seriously|honestly|on earth|the hell|the point|in the world|deserve)\b.*\?|\b(?:tell|remind) me (?:again )?why\b|^(?:do i look|am i the only|is it just me|who do they think)\b/;
const NARRATES =
  /^(?:(?:not sure|later|so|and|but) .*\bi\b|(?:we|he|she|they) (?:can|are|is|will)\b|\w+ing )(?!.*(?:or not|want me to|\b(?:by|before) (?:DAY|TIME)))/;
const COURTESY_ALONE =
  /^(?:do not (?!forget)|lets )[^?]*$|\bif you do please\b|\bplease (?:be advised|be aware|note|find)\b|\b(?:if|should) you (?:have|need|require) any|\bfeel free\b|\bknow (?:what|if there is anything) else\b/;

/** It is put to the reader as a question, a request or an order, and is more than a courtesy. */
const isPut = (plain: string, chance: number): boolean =>
  !COURTESY_ALONE.test(plain) &&
  !RHETORICAL.test(plain) &&
  ((chance > ASKS_WITH_NO_CUE && !NARRATES.test(plain)) ||
    PUT_TO_THE_READER.test(plain) ||
    CUES.request.test(plain) ||
    CUES.question.test(plain));

/** The time at which something happens, and not one by which something is owed. */
const isAnEvent = ({ role }: When, { acts, plain }: Sentence): boolean =>
  role === "at" && (acts.plan > PLANS || !(CUES.obliged.test(plain) || CUES.lapses.test(plain) || acts.duty > SURELY));

const isSomeoneElses = (plain: string, reading: Reading): boolean =>
  SOMEONE_ELSES.test(plain) ||
  ONLY_INFORMS.test(reading.plain) ||
  (THE_WRITERS.test(plain) && !TURNS_TO_THE_READER.test(reading.plain));

const dated = (sentences: Sentence[], reading: Reading, fits: (when: When, sentence: Sentence) => boolean) =>
  sentences.flatMap((sentence) =>
    comingIn(sentence, reading)
      .filter((when) => fits(when, sentence))
      .map((when) => ({ sentence, when })),
  );

/** A date in one sentence and its time in another are one limit; the timed one says it. */
function limitAmong(candidates: { sentence: Sentence; when: When }[]) {
  const limits = candidates.filter(({ when }) => when.role === "by");
  const first = earliest(limits.length > 0 ? limits : candidates);
  return first && (candidates.find(({ when, sentence }) => !sentence.isSubject && when.at === first.when.at) ?? first);
}

function deadline(reading: Reading, sentence: Sentence, limit: { sentence: Sentence; when: When }): Found {
  const { place, sender, sentences } = reading;
  const deed = deedIn(sentence, sentence === limit.sentence ? limit.when : undefined, false);
  const about = sender === "service" && reading.message.subject && place.title ? place.title : sentence.text;
  const parts = sentences.filter(({ text }) => LIST_ITEM.test(text)).map(({ terms }) => terms);
  return {
    kind: "deadline",
    sentence,
    when: limit.when,
    owed: sender === "person" && WANTS_WORDS.test(sentence.plain) && !DELIVERS.test(sentence.plain) ? "answer" : "act",
    gist: deed ? `${nameAt(place)} asked you to ${deed}` : `${nameAt(place)}: ${quoted(about)}`,
    parts: parts.length > 1 ? parts : undefined,
  };
}

function noticeIn(reading: Reading, mine: Sentence[]): Found | undefined {
  const { obligation, pitch } = reading.topics;
  const presses = ({ acts }: Sentence) => acts.duty > NOTICE.pressingDuty || acts.ask > NOTICE.pressingAsk;
  // The surer the message is a real notice, the less one sentence has to prove.
  const addsUp = (isLimit: boolean, { acts }: Sentence) => {
    const proof = Math.max(acts.duty, isLimit ? Math.min(acts.ask, NOTICE.mostFromAnAsk) : 0);
    return obligation + proof + (isLimit ? NOTICE.limitAdds : 0) > 1;
  };
  const binds = ({ role }: When, sentence: Sentence) => {
    if (obligation > NOTICE.leastObligation && addsUp(role === "by", sentence)) return true;
    const setsALimit = (role === "by" || CUES.lapses.test(sentence.plain)) && !THE_SENDER_WILL.test(sentence.plain);
    return pitch < NOTICE.mostPitch && setsALimit && mine.some(presses) && SAYS_YOU.test(reading.plain);
  };
  // A long bulletin, or one sent to everybody, has to say outright that something is owed.
  const bulletin = reading.sentences.length > NOTICE.bulletinSentences || mine.every(({ to }) => to !== "owner");
  const outright = ({ acts, plain }: Sentence) =>
    obligation > NOTICE.bulletinsObligation && acts.duty > SURELY && BINDS_THE_READER.test(plain);
  const limit = limitAmong(
    dated(
      mine,
      reading,
      (when, sentence) =>
        when.at - reading.message.at > TOO_SOON_MS &&
        binds(when, sentence) &&
        !isAnEvent(when, sentence) &&
        (!bulletin || outright(sentence)),
    ),
  );
  return limit && deadline(reading, limit.sentence, limit);
}

/** The time is one by which a person wants something of the owner. `asks` are the message's requests. */
function isOwedBy(when: When, sentence: Sentence, asks: Sentence[], reading: Reading): boolean {
  const { acts, plain, to } = sentence;
  const isAsk = asks.includes(sentence);
  const handsOver = when.minute === undefined && DELIVERS.test(plain) && HANDED_OVER_ON_A_DAY.test(plain);
  if (isAsk && (when.role === "by" || handsOver)) return true;
  const invites = isAnEvent(when, sentence) || (isAsk && !CUES.obliged.test(plain) && !CUES.lapses.test(plain));
  if (acts.duty > OBLIGES && !invites && (asks.length > 0 || !isSomeoneElses(plain, reading)))
    return to === "owner" || (acts.duty > SURELY && CUES.obliged.test(plain) && BINDS_EVERYONE.test(plain));
  return asks.length > 0 && HAS_A_LIMIT.test(plain) && (when.role === "by" || NAMES_A_LIMIT.test(plain));
}

/** "Put down your pen: I no longer need it" leaves nobody waiting. */
const isTakenBack = (ask: Sentence, { sentences }: Reading): boolean =>
  !ask.plain.endsWith("?") && sentences.slice(sentences.indexOf(ask)).some(({ acts }) => acts.withdraw > SURELY);

function askIn(reading: Reading, mine: Sentence[]): Found | undefined {
  const asks = mine.filter(
    ({ acts, to, isSubject, plain }) =>
      acts.ask > (reading.sentences.length > LONG ? ASKS_AMONG_MANY : ASKS) &&
      to === "owner" &&
      isPut(plain, acts.ask) &&
      (!isSubject || reading.sentences.length === 1 || acts.ask > ASKS_IN_A_SUBJECT),
  );
  const ask = likeliest(
    asks,
    ({ acts, terms, isSubject, plain }) =>
      acts.ask + (plain.endsWith("?") ? 0.3 : 0) + Math.min(terms.length, 4) / 10 - Number(isSubject),
  );
  const limit = limitAmong(dated(mine, reading, (when, sentence) => isOwedBy(when, sentence, asks, reading)));
  if (limit) {
    const saysWhat = limit.sentence.terms.length >= 2 && asks.includes(limit.sentence);
    return deadline(reading, saysWhat ? limit.sentence : (ask ?? limit.sentence), limit);
  }
  if (!ask || isTakenBack(ask, reading)) return undefined;
  const deed = deedIn(ask, undefined, false);
  return {
    kind: "waiting",
    sentence: ask,
    when: earliest(dated([ask], reading, (when) => when.dayStated))?.when,
    owed: "answer",
    gist: `${nameAt(reading.place)} is waiting for ${deed ? `you to ${deed}` : `your answer: ${quoted(ask.text)}`}`,
  };
}

export const paysItself = ({ plain }: Reading): boolean => PAYS_ITSELF.test(plain) && !BY_HAND.test(plain);

/** What a message asks of the owner: a deadline where it gives a limit, or else someone waiting. */
export function requestIn(reading: Reading): Found | undefined {
  const { sender, sentences, place } = reading;
  const binding = ({ to }: Sentence) => to === "owner" || (to !== "other" && !place.group);
  const mine = sentences.filter((sentence) => binding(sentence) && !OPTIONAL.test(sentence.plain));
  if (sender === "service") return paysItself(reading) ? undefined : noticeIn(reading, mine);
  const found = askIn(reading, mine);
  return found?.kind === "deadline" && paysItself(reading) && !CUES.request.test(reading.plain) ? undefined : found;
}

/** What the owner undertakes to do by a time. */
export function promiseIn(reading: Reading): Found | undefined {
  const promises = reading.sentences.filter(
    ({ acts, plain, isSubject }) =>
      !isSubject &&
      acts.promise > PROMISES &&
      !CUES.hedged.test(plain) &&
      !plain.endsWith("?") &&
      !TOPIC_CUES.automatic.test(plain),
  );
  const limit = limitAmong(dated(promises, reading, (when) => when.at - reading.message.at > TOO_SOON_MS));
  if (!limit) return undefined;
  const deed = deedIn(limit.sentence, limit.when, true);
  const whom = reading.place.group ? (reading.place.title ?? "the group") : nameAt(reading.place);
  const gist = deed ? `You told ${whom} you would ${deed}` : `You promised ${whom}: ${quoted(limit.sentence.text)}`;
  return { kind: "deadline", ...limit, owed: "act", promised: true, gist };
}
