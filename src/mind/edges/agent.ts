import type { Attempt } from "../../door/phone.ts";
import type { Outcome } from "../../events/event.ts";

/** Why an outside agent is being woken. It holds no message's text. */
export interface Wake {
  id: string;
  at: number;
  signals: { signal: string; pressure: number; forced: boolean; reason: string }[];
  prompt: string;
}

export type WakeAttempt = Attempt & {
  outcome?: Outcome;
  /** The agent took the wake and may still be at work on it. */
  admitted?: boolean;
  /** What it said. Only its length and style are kept, for drift, and none of it reaches the owner. */
  reply?: string;
  costUsd?: number;
};

export interface Agent {
  /** Gives up within ten minutes. A rejection counts as "unconfirmed". */
  wake(wake: Wake): Promise<WakeAttempt>;
}
