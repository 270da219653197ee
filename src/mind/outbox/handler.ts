import type { Attempt } from "../../door/phone.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Act } from "../../store/said/outbox.ts";
import type { FinalStatus } from "../../store/tables.ts";
import type { Lane } from "../edges/lanes.ts";
import type { Mind } from "../mind.ts";
import type { Moment } from "../moment.ts";

/** A handler may also find, before it tries, that the act must wait or is no longer wanted. */
export type ActResult =
  Attempt | { status: "held"; untilAt: number; detail: string } | { status: "withdrawn"; detail: string };

/** Why an act did not go through, for a handler's `ended`. */
export const detailOf = (result: ActResult | undefined, lost = "Insula stopped in the middle of it"): string =>
  result && "detail" in result ? result.detail : lost;

/** How one kind of act in the outbox is carried out. */
export interface ActHandler<Payload, Result extends ActResult = ActResult> {
  lane: Lane;
  /** For an act that must not wait in its lane's common line. Use few names: in a fleet, each line holds a place. */
  lineFor?(act: Act<Payload>): string | undefined;
  /** A try that has not ended after this long is taken to have died, and ends unconfirmed. */
  limitMs: number;
  /** The waits before each further try at an act that surely never left. */
  retriesMs: readonly number[];
  /** Runs on the lane, outside any transaction. A rejection counts as "unconfirmed". Each takes a `MindWith` its own edges. */
  perform(mind: Mind, act: Act<Payload>): Promise<Result>;
  /** Runs once, in the transaction that ends the act. `result` is missing when the try never came back. */
  ended(moment: Moment, act: Act<Payload>, status: FinalStatus, result?: Result): Promise<void>;
}

/** The handler for each kind of act. The table is in `run/work.ts`. */
export type ActHandlers = Readonly<Record<string, ActHandler<unknown>>>;

export const DELIVERY_RETRIES_MS = [15 * SECOND, MINUTE, 4 * MINUTE, 10 * MINUTE];
