import { MINUTE } from "../events/time.ts";
import type { Reach } from "../wire/reach.ts";

export { explained, type Reach } from "../wire/reach.ts";

/** Node's `fetch` gives up on a silent server at five minutes, whatever it is told. */
export const HTTP_TURN_LIMIT_MS = 5 * MINUTE - 10_000;

/** Aborts when the poll runs out of time, or Insula stops. */
export const stoppable = (reach: Reach, signal: AbortSignal): AbortSignal =>
  reach.signal ? AbortSignal.any([signal, reach.signal]) : signal;
