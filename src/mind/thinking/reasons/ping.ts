import { citedMessage } from "../../../store/heard/messages.ts";
import { chatSoFar, staysOut } from "../../chats/chats.ts";
import { EXPIRES_MS, leaveNote } from "../../chats/pings.ts";
import type { SpeakingContext, StoreContext } from "../../moment.ts";
import { joined, quoted, section, shownMessage } from "../../quoting.ts";
import { hasSpoken, type Turn } from "../../turns/turn.ts";
import type { TurnStrategy } from "./strategy.ts";

const pingOf = ({ store }: StoreContext, { brief }: Pick<Turn, "brief">) =>
  citedMessage(store, { source: brief.chat?.source ?? "", id: brief.message ?? "" });

async function noteUnlessAnswered(
  moment: SpeakingContext,
  turn: Pick<Turn, "id" | "brief">,
  because: string,
): Promise<void> {
  const message = await pingOf(moment, turn);
  const spoke = await hasSpoken(moment, turn.id);
  if (message && !spoke) await leaveNote(moment, turn.id, message, because);
}

export const ping: TurnStrategy = {
  async stale(moment, turn, startsAt) {
    const message = await pingOf(moment, turn);
    if (!message || moment.now - startsAt > EXPIRES_MS) return "it expired while Insula was not running";
    return (await staysOut(moment, message, message)) ? "you said to stay out of that chat" : undefined;
  },

  async task(moment, turn) {
    const message = await pingOf(moment, turn);
    return joined(
      turn.policy.chat && (await chatSoFar(moment, turn.policy.chat)),
      section("ping", message ? [shownMessage(message, moment.settings.zone, 2000)] : [], 14_000),
      `This is a ping: someone called you by name. Answer it once, with send_message to the thread ${quoted(turn.policy.chat?.thread)}. ` +
        "Everyone there will read it. You see this chat and nothing else of your owner's, and you decide nothing for " +
        "them: for that, leave them a note and say so.",
    );
  },

  unfinished: ({ counts }) =>
    counts.replies === 0
      ? "Nothing has been sent. Your closing text reaches nobody: answer with send_message."
      : undefined,
  done: (moment, turn) => noteUnlessAnswered(moment, turn, "I found nothing to say"),
  failed: noteUnlessAnswered,
};
