import type { Task, Timing } from "../facts.ts";
import type { Kind } from "../noticing.ts";
import type { Sentence } from "../reading/reading.ts";

/** A task as one message states it, before it is set beside the open ones. */
export interface Found extends Pick<Task, "owed" | "gist" | "parts" | "promised"> {
  kind: Exclude<Kind, "conflict" | "secret">;
  sentence: Pick<Sentence, "text" | "terms">;
  when?: Timing;
  changed?: boolean;
}

export const earliest = <Timed extends { when: Timing }>(timed: Timed[]): Timed | undefined =>
  timed.toSorted((a, b) => a.when.day - b.when.day || a.when.at - b.when.at)[0];

/** The likeliest by a score, the first where they tie. */
export const likeliest = <Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined =>
  items.toSorted((a, b) => score(b) - score(a))[0];
