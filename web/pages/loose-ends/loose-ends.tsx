import type { Undoable } from "../../../src/mind/choices/undo.ts";
import type { Learned as Lesson } from "../../../src/mind/learning/learning.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { tap, tapNotice } from "../../lib/tap.ts";
import { Twice } from "../../parts/forms.tsx";
import { Listed, Nothing, Page } from "../../parts/page.tsx";
import { Open } from "./open.tsx";

const CHOSEN = { done: "Done", snooze: "Snoozed", wrong_call: "A wrong call", date: "Given a new date" };
const VERDICTS = { wrong_call: "A wrong call", missed: "I missed it" };

function DealtWith() {
  const clock = useClock();
  const choices = useLive<Items<Undoable>>("/api/choices")?.items;
  async function undo(id: string): Promise<void> {
    const made = await tap(() => call<{ answer: string }>("POST", path`/api/loose-ends/${id}`, { choice: "undo" }));
    if (made) tapNotice.set({ text: made.answer });
  }
  if (choices?.length === 0) return <Nothing>Nothing yet.</Nothing>;
  return (
    <ul class="list">
      {choices?.map(({ id, choice, at, text }) => (
        <Listed key={id} text={text} aside={`${CHOSEN[choice]} · ${clock.when(at)}`}>
          <button type="button" class="plain" onClick={() => undo(id)}>
            Undo
          </button>
        </Listed>
      ))}
    </ul>
  );
}

function Learned() {
  const clock = useClock();
  const lessons = useLive<Items<Lesson>>("/api/lessons")?.items;
  if (lessons?.length === 0)
    return (
      <Nothing>
        Nothing yet. I learn from each wrong call, and from each <a href="#/thoughts/read">message</a> that you say I
        should have caught.
      </Nothing>
    );
  return (
    <ul class="list">
      {lessons?.map(({ id, verdict, at, text }) => (
        <Listed key={id} text={text} aside={`${VERDICTS[verdict]} · ${clock.when(at)}`}>
          <Twice does={() => call("DELETE", path`/api/lessons/${id}`)}>Unlearn</Twice>
        </Listed>
      ))}
    </ul>
  );
}

const OPEN = { part: "", name: "Open", View: Open, lead: "All that is open, told or not." };
const VIEWS = [
  OPEN,
  { part: "dealt-with", name: "Dealt with", View: DealtWith, lead: "Your last choices, here and on any note or push." },
  { part: "learned", name: "Learned", View: Learned, lead: "What your verdicts have taught me." },
];

export function LooseEnds({ part = "" }: { part?: string }) {
  const view = VIEWS.find((one) => one.part === part) ?? OPEN;
  return (
    <Page name="Loose ends" lead={view.lead}>
      <nav class="tabs" aria-label="Loose ends">
        {VIEWS.map((one) => (
          <a key={one.name} href={`#/loose-ends/${one.part}`} aria-current={one === view ? "page" : undefined}>
            {one.name}
          </a>
        ))}
      </nav>
      <view.View />
    </Page>
  );
}
