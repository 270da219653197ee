import { DAY, HOUR } from "../../events/time.ts";
import { CUES } from "../acts/cues.ts";
import { settled, type Talk, type Task } from "../facts.ts";
import { shared } from "../language/terms.ts";
import { sameParty } from "../reading/parties.ts";
import { does, LIKELY, type Reading } from "../reading/reading.ts";
import { whereaboutsIn } from "../reading/talk.ts";
import { type Bearing, bearingOn } from "./bearing.ts";

type How = "resolved" | "answered" | "acknowledged" | undefined;

// Enough, where the message plainly names the task: a false alarm costs more than a miss.
const HINTED = 0.25;
/** The chance past which a message is taken to do each thing. */
const BAR = {
  doneWithNoCue: 0.85,
  doneByThanks: 0.6,
  stall: 0.4,
  refuse: 0.6,
  askAgain: 0.6,
  withdraw: 0.3,
  withdrawWhileAsking: 0.7,
  takeOver: 0.4,
  takeOverByAsker: 0.8,
};
/** With fewer terms than this, a line has no subject of its own. */
const BRIEF_TERMS = { owners: 4, others: 5 };
// After this, the owner's next line in a group may be about anything.
const GROUP_MOVES_ON_MS = HOUR;
const THERE_IN_TIME_MS = 6 * HOUR;
const ONLY_THANKS =
  /^(?:(?:ok|oh|ah|great|good|perfect|lovely|brilliant|cool|got it|understood|received|many|thanks?|you|so|very|much|cheers|for|the|reminder|heads|up|letting|me|know|👍|👌|,|\.|\w+$) ?)*$/u;
const POINTS_BACK = /\b(?:your|the) (?:e ?mail|mail|message|text|question|note|voicemail)\b/;
const THANKS_FOR_IT = /^(?:\w+ ,? ?){0,5}(?:thanks?|cheers|got (?:it|them)|perfect|legend|brilliant|lifesaver)\b/;
const SPOKE_SINCE =
  /\b(?:(?:thanks?|nice|good|glad|kind)(?: \w+){0,3} (?:call|called|calling|ring|rang|ringing|phoning|phoned|talk|talking|speak|speaking|chat|chatting|popping|stopping)|(?:our|your) (?:phone )?(?:call|chat) (?:just|earlier|DAY)|as (?:we )?(?:just )?(?:agreed|discussed))\b/;
const STILL_OPEN =
  /\b(?:not (?:yet|been|paid|sent|done|received|submitted|signed)|yet to|still (?:need|missing|waiting|owe|owing|outstanding|require)\w*)\b/;
const ALL_OF_IT = /\b(?:all|both|everything)\b/;
const DOES_NOT_KNOW =
  /\b(?:no (?:idea|clue)|do not know|not sure|not me|ask|only \w+ (?:knows|has|can)|same|me too|bump|following|wondering|good question|sorry)\b|\?/;

const showsDone = (reading: Reading, least = LIKELY): boolean =>
  reading.sentences.some(
    ({ acts, plain }) =>
      acts.done > least &&
      (acts.done > BAR.doneWithNoCue || CUES.finished.test(plain)) &&
      acts.done > acts.stall &&
      acts.done > acts.promise &&
      !plain.endsWith("?"),
  ) && !STILL_OPEN.test(reading.plain);

const stalls = (reading: Reading): boolean =>
  Math.max(does(reading, "stall"), does(reading, "promise")) > BAR.stall || CUES.notYet.test(reading.plain);

function byOwnersReply(task: Task, reading: Reading, { inThread, withParty, common, telling, names }: Bearing): How {
  const { kind, closesAt } = task.noticing;
  const answers = Math.max(does(reading, "yes"), does(reading, "no")) > LIKELY;
  const inReply =
    inThread &&
    (!reading.place.group || reading.message.at - task.noticing.newestAt < GROUP_MOVES_ON_MS || stalls(reading));
  const toThem =
    inReply || (withParty && (common > 0 || answers || POINTS_BACK.test(reading.plain) || showsDone(reading)));
  if (task.owed === "presence") {
    const there =
      whereaboutsIn(reading) === (kind === "travel" ? "travelling" : "home") &&
      (closesAt ?? 0) - reading.message.at < THERE_IN_TIME_MS;
    const responds = common > 0 || answers || stalls(reading) || does(reading, "takeover") > LIKELY;
    return there || (toThem && (!reading.place.group || responds)) || names ? "answered" : undefined;
  }
  const aboutIt = names || (toThem && (common > 0 || inThread || reading.terms.length < BRIEF_TERMS.owners));
  if (aboutIt && showsDone(reading, names ? HINTED : LIKELY)) return "resolved";
  if (kind === "waiting") return toThem ? "answered" : undefined;
  if (!toThem) return undefined;
  if (does(reading, "no") > BAR.refuse && !stalls(reading) && !task.promised) return "answered";
  if (stalls(reading) || ONLY_THANKS.test(reading.plain))
    return task.owed === "answer" && !stalls(reading) && answers ? "answered" : "acknowledged";
  if (task.owed === "answer") return "answered";
  if (answers || reading.plain.includes("?")) return "acknowledged";
  // After a promise, more talk is only talk, unless it is plainly the thing itself.
  if (task.promised || task.acknowledgedAt)
    return telling >= 2 || (reading.message.source === "mail" && telling > 0) ? "resolved" : undefined;
  return reading.message.source === "mail" || common > 0 ? "answered" : undefined;
}

function byOthers(task: Task, reading: Reading, bearing: Bearing, isTheirLatest: boolean, talk?: Talk): How {
  const { inThread, withParty, common, telling, names } = bearing;
  const fromAsker =
    sameParty(task.people, reading.people) !== undefined ||
    (inThread && !reading.place.group && reading.message.source !== "mail");
  const asksAgain = Math.max(does(reading, "ask"), does(reading, "duty")) > BAR.askAgain;
  const followsOn = isTheirLatest && (inThread || common > 0 || reading.sender === "person");
  const aboutIt = names || (withParty && (telling > 0 || followsOn));
  if (!aboutIt) return undefined;
  const withdraws = does(reading, "withdraw") > (asksAgain ? BAR.withdrawWhileAsking : BAR.withdraw);
  const mayWithdraw = fromAsker || names || (inThread && (common > 0 || !reading.place.group));
  if (withdraws && mayWithdraw) return "resolved";
  const aboutNothingElse = reading.terms.length < BRIEF_TERMS.others && (fromAsker || !reading.place.group);
  if (!asksAgain && (common > 0 || aboutNothingElse) && showsDone(reading, names ? HINTED : LIKELY)) return "resolved";
  if (reading.sender !== "person") return undefined;
  if (fromAsker && !asksAgain && task.owed === "answer" && SPOKE_SINCE.test(reading.plain)) return "resolved";
  // Thanks straight after a "will do" are for the promise. Thanks for a later line of the owner's are for the thing.
  const ownerAt = talk?.owner?.at ?? 0;
  const thanksForMore =
    ownerAt - Math.max(task.at, task.acknowledgedAt ?? 0) > HOUR && reading.message.at - ownerAt < DAY / 2;
  if (fromAsker && !asksAgain && thanksForMore && does(reading, "done") > BAR.doneByThanks) return "resolved";
  const takesOver = does(reading, "takeover") > (fromAsker && common === 0 ? BAR.takeOverByAsker : BAR.takeOver);
  const offers = does(reading, "promise") > LIKELY;
  if (takesOver || (task.owed !== "answer" && names && offers)) return "resolved";
  if (!inThread || asksAgain) return undefined;
  const others = reading.place.group || (reading.message.to?.length ?? 0) + (reading.message.cc?.length ?? 0) > 1;
  if (fromAsker)
    return others && THANKS_FOR_IT.test(reading.plain) && !task.acknowledgedAt && !task.promised
      ? "resolved"
      : undefined;
  const helps =
    task.owed === "act" ? offers : offers || common > 0 || (!reading.place.group && reading.terms.length > 0);
  return helps && !task.promised && !reading.namesOwner && !DOES_NOT_KNOW.test(reading.plain) ? "resolved" : undefined;
}

/** Of several things to do, a receipt for one leaves the rest. */
function partsLeft({ parts }: Task, reading: Reading): string[][] {
  if (!parts || ALL_OF_IT.test(reading.plain)) return [];
  const others = (part: string[]) => parts.filter((one) => one !== part).flat();
  const left = parts.filter((part) => shared(part, reading.terms).every((term) => others(part).includes(term)));
  return left.length === parts.length ? [] : left;
}

/** The open tasks that a message shows done, answered, withdrawn or taken on by someone else. */
export function closedBy(reading: Reading, tasks: readonly Task[], talk: Talk | undefined): Task[] {
  const bearings = tasks
    .filter((task) => !task.noticing.settled)
    .map((task) => ({ task, bearing: bearingOn(task, reading) }));
  const theirs = bearings.filter(({ bearing }) => bearing.withParty);
  // With several open, "never mind" is about the one that it names, or else the last.
  const latest = theirs.some(({ bearing }) => bearing.telling > 0) ? undefined : theirs.at(-1)?.task;
  return bearings.flatMap(({ task, bearing }) => {
    const how =
      reading.sender === "owner"
        ? byOwnersReply(task, reading, bearing)
        : byOthers(task, reading, bearing, task === latest, talk);
    if (how === undefined) return [];
    if (how === "acknowledged") return { ...task, acknowledgedAt: reading.message.at };
    const parts = how === "resolved" && showsDone(reading) ? partsLeft(task, reading) : [];
    return parts.length > 0 ? { ...task, parts } : settled(task, how, reading.source);
  });
}
