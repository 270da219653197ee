import { subscribersIn } from "../../door/subscribers.ts";
import type { PushAct } from "../../door/tell-owner.ts";
import { dealtWith, doseOf, doseSubject } from "../../door/today.ts";
import { stableId } from "../../events/stable-id.ts";
import { careItems, loggedSlots } from "../../store/care.ts";
import { openActs } from "../../store/said/outbox.ts";
import { wordWithId } from "../../store/said/words.ts";
import type { Job } from "../edges/lanes.ts";
import type { Mind, MindWith } from "../mind.ts";
import type { ActHandler } from "../outbox/handler.ts";
import { wasBeforeRestore } from "../restored.ts";
import { LATE_AFTER_MS, lateSlots, notLogged } from "./care.ts";

/** For after a failed step. It shares the line of the outbox's own dose alerts, so the two never try one at once. */
export const UNRECORDED: Job = {
  lane: "delivery",
  kind: "unrecorded",
  key: "unrecorded",
  tried: 0,
  line: "late doses",
};

/** The doses that a step would alert to, and those whose alert is written down and cannot be claimed. It only reads. */
async function owed({ store, settings }: Pick<Mind, "store" | "settings">, now: number) {
  const doses: { care: string; slotAt: number }[] = [];
  for (const item of await careItems(store)) {
    const slotAt = lateSlots(item, now, item.zone ?? settings.zone).late.at(-1);
    if (slotAt === undefined || (await wasBeforeRestore({ store, now }, slotAt + LATE_AFTER_MS))) continue;
    if (!(await loggedSlots(store, item.id, slotAt)).has(slotAt)) doses.push({ care: item.id, slotAt });
  }
  for (const { key, kind, status } of await openActs(store)) {
    const word = kind === "push" && status === "waiting" && (await wordWithId(store, key));
    const dose = word && word.via === "push" && !(await dealtWith(store, word, now)) && doseOf(word);
    if (dose) doses.push(dose);
  }
  return doses;
}

/** Pushes late doses with no write to the store. Such a push has no buttons, since a press could not be kept. */
export async function pushUnrecordedDoses(mind: MindWith<"phone" | "fallbackLog">): Promise<void> {
  const { store, settings, phone, fallbackLog } = mind;
  if (!phone || !fallbackLog) return;
  const now = mind.clock();
  for (const { care, slotAt } of await owed(mind, now)) {
    const subject = doseSubject(care, slotAt);
    if (fallbackLog.read(subject)) continue;
    fallbackLog.write(subject, "unconfirmed");
    const push = { key: stableId(subject), text: notLogged(slotAt, settings.zone) };
    const { status } = await phone.push(push, subscribersIn(store, now, push.key));
    fallbackLog.write(subject, status === "not-sent" ? undefined : status);
  }
}

/** Once there is room, the alert is written down as usual, and ends as its push in the fallback log did. */
export const unlessPushedUnrecorded = (pushing: ActHandler<PushAct>): ActHandler<PushAct> => ({
  ...pushing,
  async perform(mind, act) {
    const word = act.payload.origin === "care" && (await wordWithId(mind.store, act.key));
    const status = word && mind.fallbackLog?.read(word.subject);
    if (status === "unconfirmed") return { status, detail: "it was tried while the store could not be written" };
    return status === "sent" ? { status } : pushing.perform(mind, act);
  },
});
