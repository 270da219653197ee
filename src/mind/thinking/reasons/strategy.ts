import type { PromptMessage } from "../../edges/model.ts";
import type { Moment, SpeakingContext, StoreContext } from "../../moment.ts";
import type { Turn } from "../../turns/turn.ts";

/** What is particular to one reason's turns. What they may do is in the policy, never here. */
export interface TurnStrategy {
  /** What the turn is for, and what it needs to see. Every part is of bounded size. */
  task(moment: StoreContext, turn: Turn): Promise<string> | string;
  history?(moment: StoreContext, turn: Turn): Promise<PromptMessage[]>;
  /** Why it is no longer worth running, if it is not. */
  stale?(moment: SpeakingContext, turn: Turn, startsAt: number): Promise<string | undefined> | string | undefined;
  /** A reminder for a model that would stop with its job undone. */
  unfinished?(turn: Turn): string | undefined;
  done?(moment: Moment, turn: Turn, closing: string): Promise<void>;
  /** What stands in for a turn that has failed for good. It may have done part of its job. */
  failed?(moment: Moment, turn: Pick<Turn, "id" | "brief">, detail: string): Promise<void>;
  neverRetried?: true;
}
