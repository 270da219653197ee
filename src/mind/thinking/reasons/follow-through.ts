import { DAY } from "../../../events/time.ts";
import { chatSoFar, staysOut } from "../../chats/chats.ts";
import type { SpeakingContext } from "../../moment.ts";
import { joined, quoted, section } from "../../quoting.ts";
import { say } from "../../say.ts";
import { policyFor } from "../../turns/policy.ts";
import { entryOf, hasSpoken, type Turn } from "../../turns/turn.ts";
import type { TurnStrategy } from "./strategy.ts";

const EXPIRES_MS = DAY;

/** A promise that was not kept is not dropped in silence. */
async function owned(moment: SpeakingContext, turn: Pick<Turn, "id" | "brief">): Promise<void> {
  const spoke = await hasSpoken(moment, turn.id);
  if (spoke || policyFor(turn.brief).tells === "none") return;
  const text = `I meant to follow this up, and could not: ${quoted(turn.brief.about)}`;
  await say(moment, {
    origin: "follow-through",
    via: "note",
    text,
    subject: `follow-through:${turn.id}`,
    entry: entryOf(turn),
  });
}

export const followThrough: TurnStrategy = {
  async stale(moment, turn, startsAt) {
    const { chat } = turn.policy;
    if (chat && (await staysOut(moment, chat))) return "you said to stay out of that chat";
    if (moment.now - startsAt <= EXPIRES_MS) return undefined;
    await owned(moment, turn);
    return "it expired while Insula was not running";
  },

  task: async (moment, { brief, policy }) =>
    joined(
      policy.chat && (await chatSoFar(moment, policy.chat)),
      section("follow_up_that_you_scheduled", [brief.about], 4000),
      "This is a follow-through. Do the checking now.",
      policy.sends === "there"
        ? `The promise was made in the thread ${quoted(policy.chat?.thread)}, so keep it there with send_message.`
        : policy.tells === "none"
          ? "It reaches nobody."
          : "Then tell your owner what you found, unless they have plainly seen to it.",
    ),

  failed: owned,
};
