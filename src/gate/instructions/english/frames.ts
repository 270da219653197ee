// The shapes of a sentence that gives a rule, once its times and exceptions are taken out. `x` is whom or what.
import type { Effect } from "../rule.ts";
import { LENGTH } from "./points.ts";
import { ANYTHING } from "./targets.ts";

/** What a shape asks for, where that is not an effect by itself. */
export type Intent =
  | Effect
  /** "Tell me about…", which is a lead time with one, and otherwise an exception to the rule before it. */
  | "tell"
  | "only"
  | "only-push"
  /** "No newsletters": a rule only for a kind, a group or a time, since "no worries" is none. */
  | "no"
  | "unmute"
  | "unpush";

const NOT =
  "(?:(?:i |you )?(?:dont|never)(?: (?:need|want|have)(?: you)? to| bother(?= \\w+ing))?|(?:you )?neednt|you shouldnt|(?:there is )?no need to|stop|quit|i would rather (?:you )?(?:not|didnt))";
const NOUNS =
  "(?:push notifications?|notifications?|push(?:es)?|alerts?|pings?|buzz(?:es|ing)?|interruptions?|pushing|pinging)";
const ME = "(?: (?:me|my phone))";
const LOUD = `(?:(?:push|buzz|ping|alert|notify|interrupt|disturb|ring)(?:ing)?${ME}?|(?:wake|waking) me(?: up)?|(?:text|message|texting|messaging) me|(?:send|sending|give|giving|get|getting)${ME}? (?:any |an? )?${NOUNS}|be(?:ing)? (?:pushed|buzzed|pinged|alerted|notified|interrupted|disturbed|woken(?: up)?))`;
const TELL =
  "(?:(?:tell|remind|bother|nag|bug|pester|warn|chas|hassl|show|nudg|updat)(?:e|g?ing)? me|let(?:ting)? me know|(?:send|give|sending|giving) me(?: a heads[- ]up)?|be (?:told|reminded|bothered)|flag(?:ging)?)";
const HEED = "(?:mention|rais|track|watch|hear|know|see|worry|car|bother|say|bring)(?:e|ing)?(?: up)?";
const WANT =
  "(?:i (?:want|need|would like|like) to (?:know|hear|be told|be (?:notified|alerted|pushed|reminded|warned))|keep me posted|i (?:want|need|would like) (?:a heads[- ]up|a warning|to be reminded))";
const ANY_WAY = `(?:${LOUD}|${TELL}|${WANT})`;
const MUTE = "(?:ignor|mut|silenc|skip|disregard|hid|snooz|block|suppress|hush|shush|filter(?:ing)? out)(?:e|p?ing)?";
const AT_ONCE =
  "(?:right away|straight ?away|at once|immediately|instantly|asap|as soon as possible|without delay|with no delay)";
const THE_MOMENT = "(?:as soon as|the (?:moment|minute|second|instant))";
const IF = "(?:if|when|whenever|every time|each time|any ?time)";
const BE = "(?:is|are|should be|counts? as)(?: (?:now|always|also|all|both|very|super))*";
const WEIGHTY =
  "(?:an? |my )?(?:vips?|urgent|important|critical|(?:top |high |highest )?[- ]?priority|high-priority)(?: contacts?| senders?)?";
const SLIGHT = "(?:low[- ]priority|(?:not|never) (?:urgent|a priority)|non-urgent)";
const NOTE = "(?:an? )?(?:silent |quiet )?notes?";
const X = "(?<x>.+?)";
const OF_X = `(?: ${X})?`;

const SHAPES: [Intent, string][] = [
  [
    "vip",
    `(?:${NOT} let me|make sure i (?:dont|never)|${NOT}) (?:miss|ignore|overlook|forget)(?<!^\\w+ (?:ignore|forget)) ${X}`,
  ],
  [
    "vip",
    `${NOT} let ${X} (?:slip(?: through| by| past me)?|get (?:lost|buried|missed))|make sure i (?:always )?(?:see|get|hear about) ${X}|put ${X} on (?:the|my) vip list`,
  ],
  ["vip", `never (?:ignore|skip) ${X}|dont (?:ignore|skip) (?=anything)${X}|i (?:always )?want to hear (?=from)${X}`],
  ["right-away", `${NOT} (?:hold|delay|sit on)(?: back)? ${X}(?: back)?`],
  ["unmute", `(?:un-?mute|unsilence|unignore|unblock|resume|(?:${NOT}|no longer) ${MUTE}) ${X}(?: again)?`],
  ["unmute", `${NOT} leav(?:e|ing) ${X} alone|(?:start )?${ANY_WAY} ${X} again|im back|turn ${NOUNS} back on`],
  [
    "unpush",
    `${X} (?:is no longer|are no longer|is not|isnt|arent) (?:an? )?vips?|${X} (?:is|are) no longer ${WEIGHTY}`,
  ],
  [
    "unpush",
    `(?:remove|take) ${X} (?:from|off|as)(?: an?| my| the)? vips?(?: list)?|${NOT} treat(?:ing)? ${X} as ${WEIGHTY}`,
  ],

  [
    "only-push",
    `(?:only|just) ${LOUD}${OF_X}|${LOUD} only${OF_X}|(?:only ${NOUNS}|${NOUNS} only)${OF_X}|${LOUD} ${X} only`,
  ],
  ["only-push", `only ${X} (?:can|may|should|gets? to) ${LOUD}`],
  [
    "never-push",
    `(?:only|just) (?:(?:leave|send|give|make|put) (?:me )?)?(?:as )?${NOTE}${OF_X}|(?:leave (?:me )?)${NOTE}(?: instead)?${OF_X}`,
  ],
  [
    "never-push",
    `${NOTE} (?:only|is fine|is enough|are fine|are enough|will do)${OF_X}|(?:just )?(?:note|list) (?<x>it|them)`,
  ],
  [
    "never-push",
    `(?:(?:keep|make|leave|send|put|deliver) )?${X}(?: (?:should|can))?(?: (?:only|just))?(?: be| as| to| in| is| are|:|,)(?: only| just)? ${NOTE}(?: only)?`,
  ],
  [
    "never-push",
    `${X} ${BE} ${SLIGHT}|${X} (?:isnt|arent) (?:urgent|a priority)|${X} can wait|${X} (?:shouldnt|should never) ${LOUD}`,
  ],
  ["never-push", `(?:treat|mark|make) ${X} (?:as )?${SLIGHT}|deprioriti[sz]e ${X}`],
  [
    "only",
    `(?:(?:only|just) (?:${TELL}|want to (?:hear|know))|${TELL} (?:only|just)|i only (?:want to (?:hear|know)|need to (?:hear|know)|care|want))${OF_X}`,
  ],
  [
    "only",
    `(?:only|just) (?:let|allow) ${X}(?: through)?|only ${X}(?: (?:gets?|can get|comes?|should get) through| can reach me| matters?)?|(?:${TELL} )?${X} only|just ${X}`,
  ],

  [
    "never-push",
    `${NOT} ${LOUD}(?: or ${LOUD})?${OF_X}|(?:no(?: more)?|i dont (?:want|need)(?: any)?|stop(?: all| the)?) ${NOUNS}(?: or ${NOUNS})?${OF_X}`,
  ],
  [
    "never-push",
    `(?:(?:turn|switch|shut) off|disable|pause|hold(?: back)?|mute|silence|snooze)(?: all)?(?: my| the)? ${NOUNS}${OF_X}`,
  ],
  [
    "never-push",
    `(?:no(?: more)?|i dont (?:want|need)(?: any)?|${NOT} send(?:ing)? me|(?:turn|switch) off|disable|pause|hold|stop) ${X} ${NOUNS}`,
  ],
  [
    "never-push",
    `(?:turn )?${NOUNS} off${OF_X}|dnd|(?:turn on |set )?(?:dont disturb|quiet (?:hours|time|mode))(?: are| is)?|keep my phone (?:quiet|silent)|keep (?:free|clear) of ${NOUNS}|(?:is|are) (?:off limits|quiet(?: time| days?)?)`,
  ],
  [
    "leave-alone",
    `${NOT} (?:answer|repl|respond|post|join|talk|speak|writ|chim)\\w*(?: (?:to|in|on|with|any|pings?|mentions?))* ${X}`,
  ],
  [
    "leave-alone",
    `${NOT} (?:${TELL}|${HEED})(?: anything(?= about|$))?${OF_X}|(?:im )?not interested in ${X}|i dont (?:want|need) (?=${ANYTHING})${X}`,
  ],
  [
    "leave-alone",
    `${MUTE}(?: ${X})?|(?:forget about|never mind|hands off|pause|(?:stay|keep|butt) (?:out of|away from)) ${X}`,
  ],
  [
    "leave-alone",
    `leave me (?:alone|be|in peace)${OF_X}|leave ${X} (?:alone|be|to me|out)|(?:keep ${X} (?:quiet|silent|muted)|put ${X} on (?:mute|silent))`,
  ],
  [
    "leave-alone",
    `(?:(?:be|keep|stay|go) (?:quiet|silent)|quiet|shut up|(?:say |tell me |send me |send |i want )?nothing(?: else)?|not a (?:word|peep)|(?:give me|i (?:want|need)) (?:some |a bit of |a )?(?:peace(?: and quiet)?|quiet|break|silence))${OF_X}`,
  ],
  [
    "leave-alone",
    `no(?: more)? (?:reminders?|nagging|nudges|updates|notes)${OF_X}|${X} (?:doesnt|dont) matter|${X} (?:is not|isnt|arent) important|${X} ${BE} (?:unimportant|muted|noise|junk)|${X} (?:can|should) be (?:ignored|muted|skipped)`,
  ],
  ["wait", `(?:hold|delay|defer|save)(?: back)? ${X}`],

  [
    "right-away",
    `(?:always )?${ANY_WAY} ${AT_ONCE}${OF_X}|(?:always )?${ANY_WAY}${OF_X} ${AT_ONCE}|${AT_ONCE} ${ANY_WAY} ${X}`,
  ],
  [
    "right-away",
    `(?:always )?${ANY_WAY} (?<x>${THE_MOMENT} .+)|${ANY_WAY} ${X} ${THE_MOMENT} (?:it|they) (?:comes?(?: in)?|arrives?|lands?)`,
  ],
  [
    "right-away",
    `(?<x>(?:${IF}|${THE_MOMENT}) .+?),? (?:then )?(?:always )?${ANY_WAY}(?: it| about it)?(?: ${AT_ONCE})?|(?:always )?${ANY_WAY} (?<x>${IF} .+)`,
  ],
  [
    "right-away",
    `${X},? (?:should |must |needs? to )?(?:(?:comes?|gets?|go(?:es)?) through|be pushed|gets? pushed|reach(?:es)? me|${LOUD}|${TELL}) ${AT_ONCE}`,
  ],
  [
    "vip",
    `${X} (?:${BE}|=) ${WEIGHTY}|(?:treat|mark|make|set|flag|consider|add) ${X} (?:as |to )?${WEIGHTY}(?: list)?|prioriti[sz]e ${X}|vips?:? ${X}|my vips are ${X}`,
  ],
  [
    "vip",
    `${X} (?<!can )(?:should |must )?always (?:(?:comes?|gets?|go(?:es)?) through|matters?|reach(?:es)? me)|always let ${X} through`,
  ],
  [
    "always-push",
    `always ${ANY_WAY} ${X}|${LOUD} ${X}(?: always)?|i always want (?:to (?:know|hear)|an? ${NOUNS}) ${X}|i want (?:an? )?${NOUNS} ${X}`,
  ],
  ["always-push", `${X} should (?:always )?(?:be pushed|be a push|${LOUD})`],

  [
    "lead",
    `(?:give me|i (?:want|need|would like)) (?<lead>${LENGTH})(?:'s|')? (?:notice|warning|heads[- ]up|lead time) (?:before )?${X}`,
  ],
  [
    "tell",
    `(?:(?:do|still|keep|always) )*(?:${TELL}|${WANT}) ${X}|(?:still )?(?:let|allow) ${X} through|${X} (?:can|should) (?:still |always )?(?:(?:get|come) through|reach me)|i still want ${X}|keep ${X}`,
  ],
  ["no", `(?:no(?: more)?|stop|enough with|i dont (?:want|need)) ${X}`],
];

/** A name may be given to one group only, so each `x` takes a number. */
function compiled(pattern: string): RegExp {
  let count = 0;
  return new RegExp(`^(?:${pattern.replaceAll("(?<x>", () => `(?<x${count++}>`)})$`, "di");
}

// Alternatives are tried apart, since one may fit with an `x` that means nothing where the next fits well.
function alternativesOf(pattern: string): string[] {
  let depth = 0;
  const marked = pattern.replace(/[()|]/g, (mark) => {
    depth += mark === "(" ? 1 : mark === ")" ? -1 : 0;
    return mark === "|" && depth === 0 ? "\n" : mark;
  });
  return marked.split("\n");
}

const FRAMES = SHAPES.flatMap(([intent, pattern]) =>
  alternativesOf(pattern).map((one) => [intent, compiled(one)] as const),
);

export interface FrameMatch {
  intent: Intent;
  /** Empty where it names nothing. */
  object: string;
  objectAt: number;
  lead?: string;
}

/** Every way to read a sentence, best first. */
export function* framesOf(sentence: string): Generator<FrameMatch> {
  for (const [intent, pattern] of FRAMES) {
    const found = pattern.exec(sentence);
    if (!found) continue;
    const [name = "", object = ""] =
      Object.entries(found.groups ?? {}).find(([name, words]) => name[0] === "x" && words) ?? [];
    yield { intent, object, objectAt: found.indices?.groups?.[name]?.[0] ?? sentence.length, lead: found.groups?.lead };
  }
}
