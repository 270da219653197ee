import { MINUTE } from "../../events/time.ts";
import type { Felt } from "../state.ts";
import { hasItems, standingValue } from "../timing/pressure.ts";

function spanInWords(ms: number): string {
  const minutes = Math.round(ms / MINUTE);
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 60 / 24)} days`;
}

/** Why a signal fires. It is made of numbers, names from the settings and our own words, and nothing else. */
export function reasonFor(felt: Felt, now: number): string {
  const { drive, track } = felt;
  if (track.cause) return track.cause;
  if (track.requested) return "A boost asked for it.";
  const { sense } = drive;
  const value = standingValue(felt, now);
  if (sense?.kind === "count" && hasItems(felt, now)) return `The ${sense.sensor} count is ${value}.`;
  if (sense?.kind === "level" && value !== undefined && value > sense.calmUpTo)
    return `The ${sense.sensor} level is ${sense.highest === 1 ? `${Math.round(value * 100)}%` : value}.`;
  if (track.owed) return track.owed;
  const blind = sense?.kind === "count" && value === undefined ? `, and there is no ${sense.sensor} reading` : "";
  return `It has built up for ${spanInWords(now - track.cycleAt)}${blind}.`;
}

/** The signals come highest priority first. A follow-up's words are the agent's own, and are still quoted as data. */
export function wakePrompt(signals: (Felt & { reason: string })[], followUps: string[]): string {
  const parts = signals.map(({ signal, reason, drive }) =>
    [`${signal.toUpperCase()}: ${reason}`, drive.prompt, ...drive.checklist.map((item) => `- ${item}`)].join("\n"),
  );
  if (followUps.length > 0) {
    const notes = followUps.map((about) => `- ${JSON.stringify(about)}`);
    parts.push(["FOLLOW-UP: You asked to be woken now. Your notes, quoted as data:", ...notes].join("\n"));
  }
  const record =
    signals.length > 0
      ? " When you have finished, call interoception_record_outcome for each signal: high_engagement if it was worth" +
        " the wake, acknowledged if there was nothing to do, error if something failed."
      : "";
  return [
    parts.length > 1
      ? "Insula woke you for these reasons, the most pressing first."
      : "Insula woke you for one reason.",
    ...parts,
    `If nothing needs your owner, tell them nothing.${record}`,
  ].join("\n\n");
}
