import { clockFace, wallTime } from "../events/time.ts";
import type { Decision, Telling } from "../noticing/gate/decision.ts";
import type { Kind, Noticing } from "../noticing/noticing.ts";
import type { Saying } from "./tell-owner.ts";

const WHY_I_LOOKED: Record<Kind, string> = {
  deadline: "Something of yours is due within a day, and nothing shows that it is done.",
  conflict: "Two things that you were told, or said, do not agree.",
  waiting: "Someone asked you for something and has had no answer.",
  travel: "A trip of yours is closing or has changed.",
  household: "Something at home needs you at a set time.",
  secret: "You sent something that looks like a secret.",
};

/** The speaker that needs no model: the noticing's claim, as it stands. */
export function speak(
  noticing: Noticing,
  decision: Decision & { action: Saying["via"] },
  { told, closing, zone }: { told: readonly Telling[]; closing: boolean; zone: string },
): Saying {
  const { id, kind, subject, claim, line, closesAt, news } = noticing;
  const last = told.at(-1);
  const lead = last === undefined ? "" : news > last.news ? "Update: " : "Coming up: ";
  const by = closesAt === null ? "" : ` by ${clockFace(wallTime(closesAt, zone).minute)}`;
  return {
    origin: "noticing",
    via: decision.action,
    text: lead + claim,
    subject,
    noticing: id,
    cannotWait: kind === "travel" && closing,
    discreet: closing ? `Something needs you${by}.` : "Something needs you.",
    entry: { wake: "speaking up", whyILooked: WHY_I_LOOKED[kind], whatINoticed: line, why: decision.reason },
  };
}
