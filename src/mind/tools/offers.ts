import { DAY, MINUTE, utc } from "../../events/time.ts";
import { addLine } from "../../store/mind/conversation.ts";
import { moveOffer, offersOf, storedOffer } from "../../store/mind/offers.ts";
import { writeDown } from "../../store/said/outbox.ts";
import type { Moment } from "../moment.ts";
import { detailOf, type Errand, type Tried } from "../outbox/errand.ts";
import { cleaned, clipped } from "../quoting.ts";
import { turnFrom, turnNamed } from "../turns/turn.ts";
import { callTool, toolsFor } from "./calling.ts";

// What was a good idea yesterday may not be one today.
const OPEN_FOR_MS = DAY;

type Stored = NonNullable<Awaited<ReturnType<typeof storedOffer>>>;

const shown = ({ id, at, turn, tool, text, state, result }: Stored, now: number) => ({
  id,
  at: utc(at),
  /** The journal entry of the turn that made it. */
  entry: turn,
  tool,
  text,
  state: state === "open" && now - at > OPEN_FOR_MS ? ("expired" as const) : state,
  result,
});

export type Offer = ReturnType<typeof shown>;

export const lastOffers = async ({ store, now }: Moment, most: number): Promise<Offer[]> =>
  (await offersOf(store).limit(most).execute()).map((offer) => shown(offer, now));

/** The offer as it stands afterwards. One that was answered before, or has expired, is left as it is. */
export async function answerOffer({ store, now }: Moment, id: string, state: "accepted" | "declined") {
  const stored = await storedOffer(store, id);
  if (!stored) return undefined;
  const offer = shown(stored, now);
  if (offer.state !== "open" || !(await moveOffer(store, id, "open", state))) return { offer, taken: false };
  if (state === "accepted") await writeDown(store, { key: id, at: now, kind: "offer", payload: {} });
  return { offer: { ...offer, state }, taken: true };
}

/** Runs the very call that the owner was shown. No model is asked what to do. */
export const accepting: Errand<unknown, Tried & { result?: string }> = {
  lane: "answering",
  limitMs: 5 * MINUTE,
  retriesMs: [],

  async perform(mind, { key }) {
    const offer = await storedOffer(mind.store, key);
    const made = offer && (await turnNamed(mind.store, offer.turn));
    if (!offer || !made) return { status: "refused", detail: "The turn that offered it is no longer kept." };
    const turn = turnFrom(mind, made.id, made.brief, mind.clock() + 4 * MINUTE);
    const call = { name: offer.tool, input: JSON.parse(offer.input) };
    const { text, isError } = await callTool(turn, await toolsFor(turn), call, { tapped: true });
    return isError ? { status: "refused", detail: "it failed", result: text } : { status: "sent", result: text };
  },

  async ended({ store, now }, { key }, status, tried) {
    const lost = detailOf(tried, "Insula stopped in the middle of it. It may have happened.");
    const result = clipped(cleaned(tried?.result ?? lost), 8000);
    await moveOffer(store, key, "accepted", status === "sent" ? "done" : "failed", result);
    const offer = await storedOffer(store, key);
    const made = offer && (await turnNamed(store, offer.turn));
    if (made?.brief.reason !== "conversation") return;
    const text = `${status === "sent" ? "You accepted my offer" : "My offer failed"} (${offer?.tool}): ${result}`;
    await addLine(store, { at: now, turn: made.id, entry: made.brief.entry, speaker: "insula", text, exposed: true });
  },
};
