import { silenceInWords } from "../../drives/baselines/anomalies.ts";
import { MINUTE } from "../../events/time.ts";
import { listenerRows } from "../../store/heard/listeners.ts";
import { wordsOn } from "../../store/said/words.ts";
import type { Listener } from "../edges/listener.ts";
import { tellOfFault } from "../health/faults.ts";
import type { SpeakingContext, StateContext } from "../moment.ts";
import { sense } from "../sense.ts";

const BEHIND_AFTER_MS = 5 * MINUTE;

/** After downtime or sleep, a source may hold the owner's answer to what is about to be told. */
export async function isBehind({ mind, store, now }: StateContext): Promise<boolean> {
  const sources = mind.listeners?.filter(({ gives }) => gives) ?? [];
  if (sources.length === 0) return false;
  const rows = await listenerRows(store);
  return sources.some(({ name, everyMs, retriesMs = [] }) => {
    const row = rows.find((one) => one.name === name);
    return row && row.failures <= retriesMs.length && (row.heardAt ?? now) + everyMs + BEHIND_AFTER_MS < now;
  });
}

export const recordSourceError = (moment: StateContext): void =>
  sense(moment, { type: "reading", at: moment.now, sensor: "errors", value: 1 });

/** A source can answer every poll and hear nothing, as when mail is being filed elsewhere. */
export async function tellOfSilence(moment: SpeakingContext, { gives }: Listener): Promise<void> {
  const silent = moment.drives.baselines.sources?.find(({ name, missed }) => missed && name === gives);
  if (!silent) return;
  const subject = `health:silence:${silent.name}:${silent.heardAt}`;
  if ((await wordsOn(moment.store, subject)).length > 0) return;
  recordSourceError(moment);
  await tellOfFault(moment, {
    part: silent.name,
    subject,
    via: "note",
    text: `${silenceInWords(silent, moment.now)} If that is wrong, run "insula doctor".`,
    why: "It answers, and has nothing new.",
  });
}
