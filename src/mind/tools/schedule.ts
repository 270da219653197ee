import { z } from "zod";
import { type Chat, chatKey } from "../../door/chat.ts";
import { UsageError } from "../../events/errors.ts";
import { instant } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import { muchTheSame } from "../../gate/same-text.ts";
import { addDeed, moveTurn, waitingTurns } from "../../store/mind/turns.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned, localTime, section } from "../quoting.ts";
import { policyFor, reachesAnyone } from "../turns/policy.ts";
import { type Brief, beginTurn, commit, type Turn } from "../turns/turn.ts";
import { chatFields } from "./messages.ts";
import { chatInWords, chatToWriteIn } from "./speaking.ts";
import { inTurn, recordDeed, required, tool } from "./tool.ts";

// `inAChain` ends a wake that would schedule itself for ever.
const MOST = { aTurn: 3, inAChat: 3, waiting: 100, inAChain: 10 };
const SAME_TIME_MS = 5 * MINUTE;

/** The follow-throughs that have not begun, soonest first. */
export async function promises(store: Store) {
  return (await waitingTurns(store, "follow-through")).map((row) => ({
    ...row,
    brief: JSON.parse(row.brief) as Brief,
  }));
}

/** False when there is none under that id. */
export async function cancelPromise({ store }: StoreContext, id: string): Promise<boolean> {
  return (await promises(store)).some((one) => one.id === id) && moveTurn(store, id, "dropped", "it was cancelled");
}

/** A turn sees the promises of turns that saw no more than it does. */
const visibleTo = async ({ policy }: Turn, store: Store) =>
  (await promises(store)).filter(
    ({ brief, chat }) =>
      policy.sees === "all" || (brief.sees === policy.sees && chat === (policy.chat ? chatKey(policy.chat) : null)),
  );

/** A child never sees or reaches more than its parent. */
const childOf = ({ policy, brief }: Turn, about: string, elsewhere: Chat | undefined): Brief => ({
  reason: "follow-through",
  why: "A follow-up that I had scheduled came due.",
  about,
  depth: (brief.depth ?? 0) + 1,
  sees: elsewhere ? "chat" : policy.sees,
  tells: reachesAnyone(policy) ? "push" : "none",
  chat: elsewhere ?? policy.chat,
});

async function add(moment: StoreContext, turn: Turn, at: number, child: Brief) {
  const { store, now } = moment;
  const { zone } = moment.settings;
  if (at < now - MINUTE || at > now + 366 * DAY)
    throw new UsageError(`It is now ${localTime(now, zone)}. Give a time within the coming year.`);
  const waiting = await promises(store);
  const chat = child.chat ? chatKey(child.chat) : null;
  const same = waiting.find(
    ({ brief, ...one }) =>
      one.chat === chat &&
      brief.sees === child.sees &&
      brief.tells === child.tells &&
      Math.abs(one.startsAt - at) <= SAME_TIME_MS &&
      muchTheSame(brief.about ?? "", child.about ?? ""),
  );
  if (same) return { scheduled: true, id: same.id, duplicate: true };
  if (turn.counts.followUps >= MOST.aTurn && !turn.policy.attended)
    throw new UsageError("Refused. This turn has scheduled enough. Nothing was scheduled.");
  if (waiting.length >= MOST.waiting || (chat && waiting.filter((one) => one.chat === chat).length >= MOST.inAChat))
    throw new UsageError("Refused. Too many follow-ups are waiting. Nothing was scheduled.");
  // Only the first turn of a chain may branch, or ten links would be thousands of wakes.
  if ((child.depth ?? 0) > MOST.inAChain || (turn.brief.depth && turn.counts.followUps > 0))
    throw new UsageError("Refused. This has been put off often enough. Nothing was scheduled.");

  const id = stableId("follow-through", turn.id, at, child.about ?? "", turn.counts.followUps);
  const startsAt = Math.max(at, now + MINUTE);
  await beginTurn(moment, id, child, startsAt);
  await commit(moment, turn);
  await addDeed(store, {
    at: now,
    turn: turn.id,
    text: `Scheduled for ${dateAndTime(startsAt, zone)}: ${child.about}`,
  });
  turn.counts.followUps += 1;
  return { scheduled: true, id, at: localTime(startsAt, zone), may_reach_anyone: reachesAnyone(policyFor(child)) };
}

const isElsewhere = ({ policy }: Turn, thread: string | undefined): thread is string =>
  thread !== undefined && thread !== policy.chat?.thread;

export const schedule = tool({
  description:
    "Be woken once at a set time, to keep a promise or check on something. That wake sees what this turn sees, and " +
    "remembers only `about`. A promise made in a chat is kept there. Also lists and cancels what waits.",
  input: z.object({
    action: z.enum(["add", "list", "cancel"]).default("add"),
    at: instant.in.optional().describe("With its offset, like 2026-03-02T09:30:00-06:00."),
    about: z.string().trim().min(1).max(500).optional().describe("What to do then. Be whole."),
    thread: chatFields.thread.optional().describe("Only when your owner asks you to write in that chat then."),
    source: chatFields.source,
    id: z.string().max(100).optional().describe("cancel: which."),
  }),
  need({ action, thread }, turn) {
    if (action === "cancel" && turn.policy.attended) return "what the owner said";
    if (action === "cancel") return turn.policy.sees === "all" ? "stand down" : "nothing";
    return action === "add" && isElsewhere(turn, thread) ? "promise elsewhere" : "nothing";
  },
  async offer({ action, at, about, thread = "", source, id }, turn) {
    if (action === "cancel")
      return `cancel the follow-up “${(await promises(turn.mind.store)).find((one) => one.id === id)?.brief.about ?? id}”`;
    const where = await chatToWriteIn(turn, { thread, source });
    const when = dateAndTime(Date.parse(required(at, "at")), turn.mind.settings.zone);
    return `write in ${chatInWords(where)} on ${when} about “${required(about, "about")}”`;
  },
  clean: ({ action }) => action !== "list",
  async run(turn, { action, at, about, thread, source, id }) {
    const { store, settings } = turn.mind;
    if (action === "list") {
      const shown = (await visibleTo(turn, store)).map((one) => ({
        id: one.id,
        at: localTime(one.startsAt, settings.zone),
        about: one.brief.about,
      }));
      return section("follow_ups", shown, 8000) || "None waits.";
    }
    if (action === "cancel") {
      return inTurn(turn, async (moment) => {
        const found = (await visibleTo(turn, moment.store)).find((one) => one.id === required(id, "id"));
        if (!found) throw new UsageError("No follow-up of that id waits.");
        await cancelPromise(moment, found.id);
        await commit(moment, turn);
        await recordDeed(moment, turn, `Cancelled a follow-up: ${found.brief.about}`);
        return { cancelled: true };
      });
    }
    const where = isElsewhere(turn, thread) ? await chatToWriteIn(turn, { thread, source }) : undefined;
    const child = childOf(
      turn,
      cleaned(required(about, "about")),
      where && { source: where.source, thread: where.thread },
    );
    return inTurn(turn, (moment) => add(moment, turn, instant.decode(required(at, "at")), child));
  },
});
