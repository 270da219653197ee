import { contours } from "./contours.ts";

export type Presence = "resting" | "thinking" | "quiet" | "unwell" | "away";

const LINES = { small: contours(4), large: contours(8) };

/** The island. It breathes at rest, ripples in thought, holds still in quiet, and breaks up when unwell. */
export function Mark({ presence = "resting", size = "small" }: { presence?: Presence; size?: keyof typeof LINES }) {
  return (
    <svg class={`mark ${size}`} data-presence={presence} viewBox="0 0 100 100" aria-hidden="true">
      {LINES[size].map((line, index, all) => (
        <path key={line} d={line} style={{ "--level": index / (all.length - 1) }} />
      ))}
    </svg>
  );
}
