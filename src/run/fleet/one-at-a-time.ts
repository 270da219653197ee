import type { Extractor } from "../../extraction/extractor.ts";

/**
 * For an extractor that many owners share. A message that hangs or ends its process then fails no call but its own,
 * and a call's time limit runs only from its turn. Once `signal` aborts, no call is passed on.
 */
export function oneAtATime(extractor: Extractor, signal: AbortSignal): Extractor {
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    const result = last.then(() => signal.throwIfAborted()).then(call);
    last = result.catch(() => {});
    return result;
  }
  return {
    read: (...given) => inTurn(() => extractor.read(...given)),
    compare: (...given) => inTurn(() => extractor.compare(...given)),
    privacyOf: (...given) => inTurn(() => extractor.privacyOf(...given)),
  };
}
