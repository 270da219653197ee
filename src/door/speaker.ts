import { clockFace, MINUTE, wallTime } from "../events/time.ts";
import { dateAndTime } from "../events/time-in-words.ts";
import type { Decision, GateFacts } from "../gate/decision.ts";
import { passesQuietHours } from "../gate/quiet-hours.ts";
import { isClosing } from "../gate/urgency.ts";

import type { Kind, Noticing } from "../noticing/noticing.ts";
import type { Wording } from "../noticing/wording.ts";
import type { WordRequest } from "./tell-owner.ts";

const WHY_I_LOOKED: Record<Kind, string> = {
  deadline: "Something of yours is due soon, and nothing shows that it is done.",
  account: "A service that you use needs you to act.",
  waiting: "Someone asked you for something and has had no answer.",
  promise: "You promised something, and nothing shows that it is done.",
  awaiting: "You were waiting for something, and its day has passed.",
  conflict: "A plan of yours has changed, or two things that you were told or said do not agree.",
  travel: "A trip of yours is closing or has changed.",
  household: "Someone or something at home needs you.",
  secret: "You sent something that looks like a secret.",
};

/** The speaker that needs no model: the noticing's claim, as it stands. */
export function speak(
  noticing: Noticing & Wording,
  decision: Decision & { action: WordRequest["via"] },
  facts: GateFacts,
): WordRequest {
  const { id, kind, subject, claim, line, closesAt, news, urgent, asked } = noticing;
  const { cleared, zone } = facts;
  const last = cleared.at(-1);
  const lead = last === undefined || asked ? "" : news > last.news ? "Update: " : "Coming up: ";
  const by = closesAt === null ? (urgent ? " now" : "") : ` by ${clockFace(wallTime(closesAt, zone).minute)}`;
  const isReminder = asked === "reminder";
  const isLate = isReminder && !last && closesAt !== null && !noticing.allDay && facts.now - closesAt >= 2 * MINUTE;
  return {
    origin: isReminder ? "reminder" : "noticing",
    via: decision.action,
    text: lead + claim + (isLate ? ` (set for ${dateAndTime(closesAt, zone)})` : ""),
    subject,
    noticing: id,
    cannotWait: decision.action === "push" && passesQuietHours(facts),
    discreet: isReminder
      ? "A reminder is due."
      : isClosing(facts)
        ? `Something needs you${by}.`
        : "Something needs you.",
    entry: {
      wake: "speaking up",
      whyILooked: asked ? "You asked me to." : WHY_I_LOOKED[kind],
      whatINoticed: line,
      why: decision.reason,
    },
  };
}
