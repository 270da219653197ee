import { discreetly, forLockScreen, linesForLockScreen } from "../../door/lock-screen.ts";
import type { PushAct } from "../../door/tell-owner.ts";
import { dealtWith } from "../../door/today.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import { decide } from "../../gate/gate.ts";
import { heldByRules } from "../../gate/instructions/wishes.ts";
import { quietUntil } from "../../gate/quiet-hours.ts";
import { asOfPush } from "../../gate/repeats.ts";
import { type Agenda, agendaOf } from "../../store/agenda.ts";
import { standingRules } from "../../store/noticed/instructions.ts";
import { noticingRecord } from "../../store/noticed/noticings.ts";
import type { Act } from "../../store/said/outbox.ts";
import { leaveAsNote, wordWithId } from "../../store/said/words.ts";
import { holdsTheGate } from "../extracting/lane.ts";
import { listToSend } from "../instructions/digest.ts";
import { gateFacts } from "../judging/facts.ts";
import type { MindWith } from "../mind.ts";
import { inMoment, type StoreContext } from "../moment.ts";
import { type ActHandler, type ActResult, DELIVERY_RETRIES_MS } from "../outbox/handler.ts";

const DELAYED_AFTER_MS = 5 * SECOND;

/** A silent note names its word and no noticing, and buzzes nobody. */
const isOutsideTheGate = ({ noticing, cannotWait, word, snoozedUntil }: PushAct) =>
  !noticing && !cannotWait && (word === undefined || snoozedUntil !== undefined);

export async function lockScreenText(
  mind: MindWith<"extractor">,
  { text, discreet = discreetly(), isList }: PushAct,
): Promise<string> {
  if (!isList) return forLockScreen(text, discreet, mind.extractor);
  return (await linesForLockScreen(await inMoment(mind, mind.clock(), listToSend), mind.extractor)) || text;
}

/** What has come and is still unread may call a push off. */
const mayBeAnswered = (agenda: Agenda, now: number) =>
  (agenda.inbox !== null && agenda.inbox <= now) || holdsTheGate(agenda);

/** The world may have moved on while a push waited. */
async function holdOrWithdraw(
  moment: StoreContext,
  { key, at, payload }: Act<PushAct>,
): Promise<ActResult | undefined> {
  const { store, settings, now } = moment;
  const word = await wordWithId(store, payload.word ?? key);
  const snoozedSince = (word?.snoozedUntil ?? undefined) !== payload.snoozedUntil;
  if (word && (snoozedSince || (await dealtWith(store, word, now))))
    return { status: "withdrawn", detail: "You have dealt with it." };
  const kept = payload.noticing && (await noticingRecord(store, payload.noticing));
  if (kept) {
    const { cleared, isReplaced } = asOfPush(kept.cleared, { at, decidedAt: payload.decidedAt });
    const { action, reason: detail, againAt } = decide(await gateFacts(moment, { ...kept, cleared }));
    if (action === "silent" || isReplaced) return { status: "withdrawn", detail };
    if (action === "hold" && againAt !== undefined) return { status: "held", untilAt: againAt, detail };
    if (action !== "push") return { status: "refused", detail };
    if (!kept.noticing.asked && mayBeAnswered(await agendaOf(store), now))
      return { status: "held", untilAt: now + SECOND, detail: "newer messages are being read" };
  }
  const ruled =
    isOutsideTheGate(payload) && heldByRules(await standingRules(store, now), { at: now, zone: settings.zone });
  if (ruled === "as a note") return { status: "refused", detail: "you asked for no push at this time" };
  if (ruled) return { status: "held", untilAt: ruled.untilAt, detail: "you asked for no push at this time" };
  const morningAt = quietUntil(now, settings, payload.cannotWait);
  return morningAt === undefined ? undefined : { status: "held", untilAt: morningAt, detail: "quiet hours" };
}

/** What becomes of a push in place of its being sent, if anything. */
export async function recheck(mind: MindWith, act: Act<PushAct>, now: number): Promise<ActResult | undefined> {
  // Quiet hours can begin, and a clock be set back, in however short a wait.
  const waitedMs = Math.abs(now - (act.payload.decidedAt ?? act.at));
  const inDoubt =
    isOutsideTheGate(act.payload) || waitedMs > DELAYED_AFTER_MS || quietUntil(now, mind.settings) !== undefined;
  return inDoubt ? inMoment(mind, now, (moment) => holdOrWithdraw(moment, act)) : undefined;
}

type Deliver = ActHandler<PushAct>["perform"];

export const silentNoteHandler = (perform: Deliver): ActHandler<PushAct> => ({
  lane: "delivery",
  limitMs: 2 * MINUTE,
  retriesMs: DELIVERY_RETRIES_MS,
  perform,
  async ended({ store, now }, { key, payload }, status) {
    if (status === "refused" || status === "unconfirmed") await leaveAsNote(store, payload.word ?? key, now);
  },
});

export const pushHandler = (perform: Deliver): ActHandler<PushAct> => ({
  ...silentNoteHandler(perform),
  // A send that hangs holds its line for a minute, which a late dose cannot spare.
  lineFor: ({ payload }) => (payload.origin === "care" ? "late doses" : undefined),
});
