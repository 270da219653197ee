import type { Reason } from "../../turns/policy.ts";
import { conversation } from "./conversation.ts";
import { followThrough } from "./follow-through.ts";
import { ping } from "./ping.ts";
import { speakingUp } from "./speaking-up.ts";
import type { TurnStrategy } from "./strategy.ts";
import { freeTime, manual, nightly, pulse, uncanny } from "./wakes.ts";

export const STRATEGIES: Record<Reason, TurnStrategy> = {
  "follow-through": followThrough,
  nightly,
  "free time": freeTime,
  "speaking up": speakingUp,
  pulse,
  manual,
  uncanny,
  ping,
  conversation,
};
