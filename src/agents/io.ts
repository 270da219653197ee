import { MINUTE } from "../events/time.ts";
import type { Io } from "../wire/io.ts";

export { type Io, withStatusMeaning } from "../wire/io.ts";

/** Node's `fetch` gives up on a silent server at five minutes, whatever it is told. */
export const HTTP_TURN_LIMIT_MS = 5 * MINUTE - 10_000;

/** Aborts when the poll runs out of time, or Insula stops. */
export const stoppable = (io: Io, signal: AbortSignal): AbortSignal =>
  io.signal ? AbortSignal.any([signal, io.signal]) : signal;
