import type { Reason } from "../../turns/policy.ts";
import { conversation } from "./conversation.ts";
import { followThrough } from "./follow-through.ts";
import { ping } from "./ping.ts";
import { speakingUp } from "./speaking-up.ts";
import { freeTime, manual, nightly, pulse, uncanny } from "./wakes.ts";
import type { Way } from "./way.ts";

export const WAYS: Record<Reason, Way> = {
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
