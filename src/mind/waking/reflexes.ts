import { lastEndings } from "../../store/said/outbox.ts";
import { wordsOn } from "../../store/said/words.ts";
import { FAILURES_WORTH_A_WORD } from "../health/faults.ts";
import { reportOnShadow } from "../judging/shadow.ts";
import { tidy } from "../listening/privacy.ts";
import type { SpeakingContext } from "../moment.ts";
import { say } from "../say.ts";

/** A failure must never pass for a quiet day: a run of failed pushes is told once, as a note. */
async function checkHealth(moment: SpeakingContext): Promise<void> {
  const { mind, store } = moment;
  if (!mind.phone) return;
  const last = await lastEndings(store, "push", { most: FAILURES_WORTH_A_WORD });
  if (last.length < FAILURES_WORTH_A_WORD || last.some(({ status }) => status === "sent")) return;
  const [lastSent] = await lastEndings(store, "push", { most: 1, only: "sent" });
  const subject = `health:push:${lastSent?.key ?? "never"}`;
  if ((await wordsOn(store, subject)).length > 0) return;
  const text = `Pushes are not reaching your phone (${last[0]?.detail}). They are being left here as notes.`;
  await say(moment, {
    origin: "health",
    via: "note",
    text,
    subject,
    entry: {
      wake: "health",
      whyILooked: "I check on myself when anxiety fires.",
      whatINoticed: text,
      why: "Three pushes in a row have failed.",
    },
  });
}

async function maintain(moment: SpeakingContext): Promise<void> {
  await tidy(moment);
  await reportOnShadow(moment);
}

/** What a signal does by itself, for free, whether or not it wakes anyone. */
export const REFLEXES = new Map<string, (moment: SpeakingContext) => Promise<void>>([
  ["maintenance", maintain],
  ["anxiety", checkHealth],
]);
