import type { Act, Topic } from "./classify.ts";
import { CUES, TOPIC_CUES } from "./cues.ts";

// A linear model weighs every word, so in a long sentence the one clause that matters can be outvoted.
// These forms settle it by grammar alone, and set a floor under the model's answer.
const FLOOR = 0.75;

const OPENS_A_CLAUSE = "(?:^|, |\\b(?:so|and|but|also) |^\\w+ )";

const FORMS: [Act, RegExp, RegExp?][] = [
  [
    "ask",
    new RegExp(
      [
        "\\b(?:can|could|would) you (?:please |possibly |just )?(?!believe|imagine|not\\b|even\\b|look at that|have\\b)\\w+",
        "\\b(?:was|am|were|just|i) wonder(?:ing|ed)? (?:if|whether) (?:you|i (?:could|might|may|can)|we (?:could|might))",
        "\\b(?:grateful|appreciate it|obliged) if you (?:could|would)",
        "\\b(?:need|awaiting|waiting (?:on|for)|without) your (?:\\w+ )?(?:ok|answer|reply|approval|decision|go|sign|signature|say|confirmation)",
        "\\blet (?:me|us) know (?:which|what|whether|when|where|who|how many|either way|by)",
        `${OPENS_A_CLAUSE}(?:(?:do|did) you (?:still )?(?:want|have|need)|(?:want|like) me to|shall i|should i|can i|could i|am i (?:ok|alright|allowed|good|right)|may i|is it (?:ok|alright)|are you (?:happy|ok|able|free|around|available))\\b`,
        `${OPENS_A_CLAUSE}(?:what|which|where) (?:is|was|are) (?:the|your|that) (?:\\w+ ){0,2}(?:name|number|address|code|size|email|date|price|details)`,
        "\\b(?:it|that) or not(?: \\?)?$",
        "(?<!is it just me .*) or (?:is|was|are|do|did|should|shall|would) (?:it|that|you|we|i|they) .{0,40}\\?$",
        "\\b(?:let (?:me|us) have|please (?!note|be |find|do not|allow)\\w+) .{0,70}\\b(?:by|before) (?:DAY|TIME)",
        "\\b(?:i|we) (?:would (?:love|like|appreciate|need)|will need|need|am going to need) (?:to have |to see |to get )?(?!to ).{0,70}\\b(?:by|before) (?:DAY|TIME)",
      ].join("|"),
    ),
    /\b(?:no (?:need|rush|reply)|if you ever|how (?:can|could) you|why (?:would|can) )/,
  ],
  [
    "duty",
    /\b(?:must|(?:has|have|needs?|is|are|got) to be|you (?:will )?(?:need|have) to|(?:is|are|falls?) (?:now )?due)\b.{0,90}\b(?:by|before|no later than) (?:DAY|TIME)|\b(?:deadline|last date|due date|cut ?off)\b.{0,50}(?:DAY|TIME)|\byou have until (?:DAY|TIME)|^(?:due|(?:pay|sign|return|submit|renew|reply|respond|complete|confirm) by) (?:DAY|TIME)/,
    /\b(?:was|were|had|no longer|not|he|she|they)\b.{0,20}\b(?:due|need|to be|deadline)\b/,
  ],
  [
    "promise",
    new RegExp(`(?:${CUES.commits.source}).{0,90}\\b(?:by|before|no later than) (?:DAY|TIME)`),
    /\bwill (?:be (?:home|there|back|done)|get (?:there|home|in|back(?! to)))\b|\bif\b/,
  ],
  [
    "withdraw",
    /\bnever mind\b|\b(?:ignore|disregard|scrap|scratch|forget) (?:that|me|my|those|about|what i|the (?:last|previous|above|request))\b|\bno longer (?:need|requir|necessary)|\b(?:do not|will not) need (?:it|that|them|those|you|the)\b|\bnothing (?:more |further |else )?(?:is )?(?:needed|required) from you|\bstand down\b|\b(?:has been|have been|is|are|was) (?:now )?(?:cancelled|called off|waived|withdrawn)\b/,
    /\b(?:if|do not (?:forget|ignore))\b/,
  ],
  [
    "takeover",
    /\bi (?:will|can) (?:go and |just )?(?:get|collect|grab|pick|fetch|take|cover|handle|sort|let)\b|\bleave (?:it|that|him|her|them) (?:to|with) me\b/,
    /\?|\b(?:if|can not|will not)\b/,
  ],
  [
    "done",
    /\b(?:(?:payment|form|application|submission|return|documents?|\$? ?N) (?:\w+ ){0,6}received|received (?:with thanks|your)|thanks? (?:you )?for your payment|paid in full|(?:just|already|have|now|i|we) (?:paid|sent|submitted|signed|filed|renewed|uploaded))\b/,
    /\b(?:not|if|once|unless|must|be|until|when|have you|yet)\b/,
  ],
];

export function withUnmistakableActs(acts: Record<Act, number>, plain: string): Record<Act, number> {
  for (const [act, form, unless] of FORMS) {
    if (acts[act] < FLOOR && form.test(plain) && !unless?.test(plain)) acts[act] = FLOOR;
  }
  return acts;
}

const SELLS =
  /\b(?:(?:fares?|seats?|flights?|tickets?|prices?) (?:\w+ ){0,3}from (?:\w+ )?(?:\$ )?N|(?:flash|fare|seat|our|summer|winter|spring|autumn) sale|sale ends|N % off|(?:book|shop|buy) now|daily (?:departures|flights)|promo code|(?:these|our|holiday|low|special) (?:\w+ )?(?:fares|specials|deals)|subject to availability)\b/;
const COLD = new RegExp(TOPIC_CUES.cold.source, "g");
const ON_AN_ACCOUNT =
  /\b(?:your (?:booking|reservation|order|invoice)|confirmation|ref|reference|pnr|passenger|seat N|boarding pass|e ?ticket|amount due)\b/;

const COMES_TO_THE_HOME =
  /\b(?:(?:at|to|reach\w*|attend\w*|visit\w*) your (?:door|house|home|flat|apartment|unit|property|place)|signature (?:\w+ ){0,9}(?:needed|required)|(?:in person|against) signature|need your signature|(?:must|need to|needs to|has to|please) be (?:at home|home|in|present)\b|want to be home)/;

const NEEDS_THE_OWNER_IN =
  /\b(?:need you (?:to be )?(?:at |back )?home|(?:you|someone|somebody|an adult)(?: \w+){0,6} be (?:at home|home|on site|present) (?:to|for|when|as|by|between|from|at|TIME)|let (?:him|her|them|us|me|the \w+) in)\b|^(?=.*\b(?:child|son|daughter|children|kids?|he|she|him|her|dog|cat)\b).*\b(?:be|needs?|needing) (?:to be )?(?:collect|pick|fetch)\w+(?: \w+){0,5} (?:by|before|at) TIME/;

export function withUnmistakableTopics(topics: Record<Topic, number>, plain: string): Record<Topic, number> {
  const sellsCold = (plain.match(COLD)?.length ?? 0) >= 2;
  if (sellsCold || (SELLS.test(plain) && !ON_AN_ACCOUNT.test(plain)))
    return { ...topics, pitch: Math.max(topics.pitch, FLOOR), travel: 0, obligation: 0 };
  if (!plain.includes("TIME") || topics.pitch > 0.5 || topics.scam > 0.5 || TOPIC_CUES.needsNobody.test(plain))
    return topics;
  const carried =
    TOPIC_CUES.vehicle.test(plain) &&
    (TOPIC_CUES.leaving.test(plain) || /\b(?:cancelled|delayed|rescheduled)\b/.test(plain)) &&
    /\byour\b/.test(plain);
  if (carried && !TOPIC_CUES.caller.test(plain) && !/\b(?:school|nursery|daycare)\b/.test(plain)) {
    return { ...topics, travel: Math.max(topics.travel, FLOOR), household: Math.min(topics.household, FLOOR / 2) };
  }
  const visited =
    COMES_TO_THE_HOME.test(plain) &&
    (TOPIC_CUES.caller.test(plain) || /\b(?:arriv|deliver|com|shipm|bring)\w+/.test(plain));
  const fetches =
    topics.household > 0.3 &&
    /\b(?:you (?:need|have) to|(?:can|could) you|please) (?:pick (?:\w+ ){0,2}up|collect|fetch)\b/.test(plain);
  const needed =
    visited ||
    fetches ||
    NEEDS_THE_OWNER_IN.test(plain) ||
    (TOPIC_CUES.cutOff.test(plain) && /\bwill be|\bgoing|\bplanned|\bscheduled/.test(plain));
  return needed ? { ...topics, household: Math.max(topics.household, FLOOR) } : topics;
}
