import { thoughts } from "../../../door/journal.ts";
import { HOUR } from "../../../events/time.ts";
import { lineIn, linesLeadingTo } from "../../../store/mind/conversation.ts";
import { traceOf } from "../../../store/mind/turns.ts";
import { answer } from "../../conversation/conversation.ts";
import type { PromptMessage } from "../../edges/model.ts";
import type { StoreContext } from "../../moment.ts";
import { clipped, joined, section } from "../../quoting.ts";
import { ownersWords } from "../background.ts";
import type { TurnStrategy } from "./strategy.ts";

const HISTORY = { lines: 20, characters: 1500 };
// An answer that drew on others' text carries their words into later turns. After this long it is left out.
const EXPOSURE_LASTS_MS = HOUR;

async function theEntry({ store }: StoreContext, id: string): Promise<string> {
  const trace = ((await traceOf(store, id)) ?? []) as PromptMessage[];
  const [opening, ...rest] = trace;
  const steps = rest.flatMap((message): unknown[] =>
    message.role === "tool"
      ? message.results.map(({ name, text, isError }) => ({ result_of: name, isError, text: clipped(text, 1000) }))
      : [
          {
            said: clipped(message.text, 1000),
            called: message.role === "assistant" ? clipped(JSON.stringify(message.calls), 1500) : undefined,
          },
        ],
  );
  return joined(
    section("journal_entry", await thoughts(store, 1, { id }), 12_000),
    // Its task comes last, so the end is what must fit.
    section(
      "what_that_wake_was_shown",
      opening?.role === "user" ? opening.text.split("\n").filter(Boolean).reverse() : [],
      24_000,
      { reversed: true },
    ),
    section("what_that_wake_did", steps, 16_000),
    "Your owner is replying inside this entry. Answer from the record above, and from nothing else. Where it does " +
      `not show why, say so.${opening ? "" : " It has no trace: code wrote it, or the trace is no longer kept."}`,
  );
}

export const conversation: TurnStrategy = {
  neverRetried: true,

  async history({ store, now }, turn) {
    const own = await lineIn(store, turn.id, "owner");
    const earlier = await linesLeadingTo(store, own?.seq ?? 0, { entry: turn.brief.entry, limit: HISTORY.lines });
    const lines = earlier.reverse().map(({ at, speaker, text, exposed }): PromptMessage => {
      if (speaker === "owner") return { role: "user", text: clipped(text, HISTORY.characters) };
      const lapsed = exposed === 1 && now - at > EXPOSURE_LASTS_MS;
      turn.exposed ||= exposed === 1 && !lapsed;
      return {
        role: "assistant",
        calls: [],
        text: lapsed ? "(An answer that drew on messages. It is left out.)" : clipped(text, HISTORY.characters),
      };
    });
    const first = lines.findIndex(({ role }) => role === "user");
    return first < 0 ? [] : lines.slice(first);
  },

  async task(moment, turn) {
    const { entry } = turn.brief;
    turn.exposed ||= entry !== undefined;
    return joined(
      await ownersWords(moment),
      entry !== undefined && (await theEntry(moment, entry)),
      "This is a conversation: your owner reads your closing text. Keep what they tell you to remember as `said`, and " +
        "a rule for you as an `instruction`, in their own words. Where that is not understood, propose it with `rule`. " +
        "`loose_ends` has what is open, and sets reminders. They say:",
      (await lineIn(moment.store, turn.id, "owner"))?.text,
    );
  },

  done: (moment, turn, closing) => answer(moment, turn, closing.trim() || "I have nothing to add.", turn.exposed),
  failed: (moment, turn, detail) => answer(moment, turn, `I could not finish that: ${detail}.`),
};
