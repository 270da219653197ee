import type { WordRequest } from "../../door/tell-owner.ts";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { GateFacts } from "../../gate/decision.ts";
import { overAt } from "../../gate/timing.ts";
import { addDeed, moveTurn } from "../../store/mind/turns.ts";
import { noticingRecord } from "../../store/noticed/noticings.ts";
import { addEntry } from "../../store/said/journal.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import type { ActHandler } from "../outbox/handler.ts";
import { say } from "../say.ts";
import { BY_MODEL } from "../second-opinion/doubts.ts";
import { beginTurn, entryOf, hasSpoken, type Turn, turnNamed } from "../turns/turn.ts";
import { gateFacts } from "./facts.ts";

// A note can wait for a wake that is ahead of it on the lane.
const WAIT_FOR_SPEAKER_MS = { push: 90 * SECOND, note: 15 * MINUTE };

/** Hands the gate's word to the speaker, with the template's in reserve. */
export async function speakUp(moment: StoreContext, request: WordRequest, tooLateAt: number): Promise<void> {
  const { store, now } = moment;
  const id = stableId("speaking up", store.owner, request.noticing ?? "", request.text, now);
  const brief = {
    reason: "speaking up",
    why: request.entry.whyILooked,
    tells: request.via,
    saying: { ...request, decidedAt: now },
  } as const;
  await beginTurn(moment, id, brief);
  const waitMs = Math.min(WAIT_FOR_SPEAKER_MS[request.via], Math.floor((tooLateAt - now) / 2));
  await addToOutbox(store, { key: `${id}:template`, at: now, kind: "template", payload: { turn: id } }, now + waitMs);
}

/** While a word waited, what it is about may have been settled, put off or silenced, or have closed. */
export async function whyOutdated(moment: StoreContext, { brief }: Pick<Turn, "brief">): Promise<string | undefined> {
  const { store, now } = moment;
  const record = await noticingRecord(store, brief.saying?.noticing ?? "");
  if (!record || record.markedDone || record.noticing.settled) return "it was settled before I could speak";
  if ((record.snoozedUntil ?? now) > now) return "you snoozed it before I could speak";
  if ((await gateFacts(moment, record)).wishes.has("leave-alone")) return "you said to leave it alone";
  return overAt(record.noticing) <= now ? "it expired before I could speak" : undefined;
}

export async function fromTemplate(moment: SpeakingContext, turn: Pick<Turn, "id" | "brief">): Promise<void> {
  const { saying } = turn.brief;
  if (!saying || (await hasSpoken(moment, turn.id)) || (await whyOutdated(moment, turn))) return;
  await say(moment, { ...saying, entry: entryOf(turn) });
}

/** On the delivery lane, so that a slow model cannot hold it up. */
export const templateHandler: ActHandler<{ turn: string }> = {
  lane: "delivery",
  limitMs: MINUTE,
  retriesMs: [],
  perform: async () => ({ status: "sent" }),
  // All of it is work on the store, so it is done here, once, even when Insula died with the act claimed.
  async ended(moment, { payload: { turn: id } }) {
    const { store, now } = moment;
    const turn = await turnNamed(store, id);
    if (!turn || (await hasSpoken(moment, id)) || !(await moveTurn(store, id, "dropped", "the model was too slow")))
      return;
    await fromTemplate(moment, turn);
    await addEntry(store, { ...entryOf(turn), at: now });
    await addDeed(store, { at: now, turn: id, text: "Stopped waiting for the model." });
  },
};

export function isForSpeaker({ noticing: { id, kind, asked }, snoozedUntil, wishes }: GateFacts): boolean {
  // No speaker may think better of what the owner has asked to hear, or snoozed to hear again.
  if (snoozedUntil !== undefined || asked || wishes.has("vip") || wishes.has("right-away")) return false;
  // A secret that only the second opinion saw may still stand in its message, where the speaker could read and repeat it.
  return !(kind === "secret" && id.startsWith(BY_MODEL));
}
