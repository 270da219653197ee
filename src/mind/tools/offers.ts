import { whatBecameOf } from "../../door/journal.ts";
import { DAY, MINUTE, utc } from "../../events/time.ts";
import { addLine } from "../../store/mind/conversation.ts";
import { moveOffer, storedOffer, storedOffers } from "../../store/mind/offers.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import { wordWithId } from "../../store/said/words.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";
import { type ActHandler, type ActResult, detailOf } from "../outbox/handler.ts";
import { cleaned, clipped } from "../quoting.ts";
import { type TurnMind, turnFrom, turnNamed } from "../turns/turn.ts";
import { callTool, toolsFor } from "./calling.ts";
import { replyIdOf } from "./speaking.ts";

// What was a good idea yesterday may not be one today.
const OPEN_FOR_MS = DAY;

type Stored = NonNullable<Awaited<ReturnType<typeof storedOffer>>>;

/** What came of an accepted offer. A reply has gone only once its chat has taken it. */
async function outcomeOf(store: Store, { id, state, result }: Stored): Promise<Pick<Stored, "state" | "result">> {
  const reply = state === "done" && (await wordWithId(store, replyIdOf(id)));
  if (!reply) return { state, result };
  const failed = reply.status === "refused" || reply.status === "unconfirmed";
  return { state: reply.status === "sent" ? "done" : failed ? "failed" : "accepted", result: whatBecameOf(reply) };
}

async function shown({ store, now }: StoreContext, stored: Stored) {
  const { id, at, turn, tool, text } = stored;
  const { state, result } = await outcomeOf(store, stored);
  return {
    id,
    at: utc(at),
    /** The journal entry of the turn that made it. */
    entry: turn,
    tool,
    text: state === "open" ? text : text.replace(/ Not done\.$/, ""),
    state: state === "open" && now - at > OPEN_FOR_MS ? ("expired" as const) : state,
    result,
  };
}

export type Offer = Awaited<ReturnType<typeof shown>>;

export async function lastOffers(moment: StoreContext, most: number): Promise<Offer[]> {
  const offers = [];
  for (const stored of await storedOffers(moment.store, most)) offers.push(await shown(moment, stored));
  return offers;
}

/** The offer as it stands afterwards. One that was answered before, or has expired, is left as it is. */
export async function answerOffer(moment: StoreContext, id: string, state: "accepted" | "declined") {
  const { store, now } = moment;
  const stored = await storedOffer(store, id);
  if (!stored) return undefined;
  const offer = await shown(moment, stored);
  if (offer.state !== "open" || !(await moveOffer(store, id, "open", state))) return { offer, taken: false };
  if (state === "accepted") await addToOutbox(store, { key: id, at: now, kind: "offer", payload: {} });
  return { offer: { ...offer, state }, taken: true };
}

/** Runs the very call that the owner was shown. No model is asked what to do. */
export const acceptedOfferHandler: ActHandler<unknown, ActResult & { result?: string }> = {
  lane: "answering",
  limitMs: 5 * MINUTE,
  retriesMs: [],

  async perform(mind: TurnMind, { key }) {
    const offer = await storedOffer(mind.store, key);
    const made = offer && (await turnNamed(mind.store, offer.turn));
    if (!offer || !made) return { status: "refused", detail: "The turn that offered it is no longer kept." };
    const turn = { ...turnFrom(mind, made.id, made.brief, mind.clock() + 4 * MINUTE), accepted: key };
    const call = { name: offer.tool, input: JSON.parse(offer.input) };
    const { text, isError } = await callTool(turn, await toolsFor(turn), call);
    return isError ? { status: "refused", detail: "it failed", result: text } : { status: "sent", result: text };
  },

  async ended({ store, now }, { key }, status, tried) {
    const lost = detailOf(tried, "Insula stopped in the middle of it. It may have happened.");
    const result = clipped(cleaned(tried?.result ?? lost), 8000);
    await moveOffer(store, key, "accepted", status === "sent" ? "done" : "failed", result);
    const offer = await storedOffer(store, key);
    const made = offer && (await turnNamed(store, offer.turn));
    if (made?.brief.reason !== "conversation") return;
    const text = status === "sent" ? `You accepted my offer. ${result}`.trim() : `My offer failed. ${result}`;
    await addLine(store, { at: now, turn: made.id, entry: made.brief.entry, speaker: "insula", text, exposed: true });
  },
};
