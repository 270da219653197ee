import { DAY } from "../../events/time.ts";
import { openMemories } from "../../store/mind/memories.ts";
import { storedPage } from "../../store/mind/pages.ts";
import { standingInstructions } from "../../store/noticed/instructions.ts";
import { unreadVerdicts } from "../../store/said/journal.ts";
import { lastWordsAfter } from "../../store/said/words.ts";
import type { StateContext, StoreContext } from "../moment.ts";
import { clipped, joined, localTime, section } from "../quoting.ts";
import { pressures } from "../waking/views.ts";

export const pressuresSection = (moment: StateContext): string => section("drive_pressures", [pressures(moment)], 1000);

export const brieflyShown = ({ id, text }: { id: string; text: string }) => ({ id, text: clipped(text, 500) });

/** What the owner said themselves, newest first. Reading it exposes a turn to nobody else. */
export async function ownersWords({ store, now }: StoreContext): Promise<string> {
  return joined(
    section(
      "standing_instructions",
      (await standingInstructions(store, now))
        .filter(({ rules }) => rules.length > 0)
        .reverse()
        .map(brieflyShown),
      4000,
    ),
    section("owner_said", (await openMemories(store, "said", 60)).map(brieflyShown), 4000),
  );
}

/** What a wake that sees all begins with. `verdicts` are to be marked as read once the wake has got through. */
export async function background(moment: StoreContext) {
  const { store, settings, now } = moment;
  const state = await storedPage(store, "state", "state");
  const verdicts = await unreadVerdicts(store, 10);
  const said = await lastWordsAfter(store, now - 2 * DAY, 10);
  const shownVerdicts = verdicts.map(({ wake, whatINoticed, why, verdict }) => ({
    verdict: verdict === "right_call" ? "right call" : "wrong call",
    wake,
    noticed: clipped(whatINoticed, 200),
    why: clipped(why, 200),
  }));
  const text = joined(
    await ownersWords(moment),
    section("state_page", state ? [state.text] : [], 5000),
    section("intentions", (await openMemories(store, "intention", 30)).map(brieflyShown), 3000),
    section("learned_lately", (await openMemories(store, "learned", 15)).map(brieflyShown), 2500),
    section("new_verdicts", shownVerdicts, 6000),
    section(
      "already_said",
      said.map(({ at, via, text }) => ({ at: localTime(at, settings.zone), via, text: clipped(text, 200) })),
      2500,
    ),
  );
  return { text, verdicts };
}
