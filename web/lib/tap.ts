import { useState } from "preact/hooks";
import { failureOf } from "./api.ts";
import { cell } from "./cell.ts";
import { awaiting, refresh } from "./live.ts";

/** The one passing line at the foot of the page. */
export const tapNotice = cell<{ text: string; failed?: boolean } | undefined>(undefined);

/**
 * Does what a tap asked, then brings the page up to date. A failure is said, and gives undefined.
 * So is a slow answer, unless the work `takesLong` for a cause that is not the daemon.
 */
export async function tap<Answer>(
  work: () => Promise<Answer>,
  { takesLong = false } = {},
): Promise<Answer | undefined> {
  tapNotice.set(undefined);
  try {
    const answer = await (takesLong ? work() : awaiting(work()));
    await refresh();
    return answer;
  } catch (error) {
    tapNotice.set({ text: failureOf(error), failed: true });
    // It may have been refused because the page was out of date.
    void refresh();
    return undefined;
  }
}

/** Shows a tap's result at once. When the daemon has answered, either way, its own value shows again. */
export function useHoped<Value>(real: Value) {
  const [hoped, setHoped] = useState<{ value: Value }>();
  async function hope(value: Value, work: () => Promise<unknown>): Promise<void> {
    const own = { value };
    setHoped(own);
    await tap(work);
    setHoped((latest) => (latest === own ? undefined : latest));
  }
  return [hoped ? hoped.value : real, hope] as const;
}
