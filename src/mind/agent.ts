import type { Attempt } from "../door/phone.ts";
import type { Outcome } from "../events/event.ts";

/** Why an outside agent is being woken. It holds no message's text. */
export interface Wake {
  id: string;
  at: number;
  signals: { signal: string; pressure: number; forced: boolean; reason: string }[];
  prompt: string;
}

/** `admitted`: the agent took the wake and may still be at work on it. */
export type WakeAttempt = Attempt & { outcome?: Outcome; admitted?: boolean };

export interface Agent {
  /** Gives up within ten minutes. A rejection counts as "unconfirmed". */
  wake(wake: Wake): Promise<WakeAttempt>;
}
