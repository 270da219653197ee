import { useState } from "preact/hooks";
import type { Thought } from "../../../src/server/routes/mind.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { useHoped } from "../../lib/tap.ts";
import { Days } from "../../parts/days.tsx";
import { Nothing } from "../../parts/page.tsx";
import { Talk } from "../chat/talk.tsx";

const VERDICTS = [
  ["right_call", "Yes"],
  ["wrong_call", "No"],
] as const;

export function Entry({ thought, open = false }: { thought: Thought; open?: boolean }) {
  const { id, wake, whyILooked, whatINoticed, whatIDid, why, reached } = thought;
  const [verdict, hope] = useHoped(thought.verdict);
  const [asking, setAsking] = useState(open);
  const account = { "Why I looked": whyILooked, "What I noticed": whatINoticed, Why: why };
  return (
    <article class="entry">
      <p class="label">
        <span>{wake}</span> {reached && <b>reached someone</b>}
      </p>
      <p class="said">{whatIDid.join("\n") || "I did nothing."}</p>
      <dl>
        {Object.entries(account).map(([term, text]) => (
          <div key={term}>
            <dt>{term}</dt> <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <div class="actions">
        <fieldset class="verdict">
          <legend>Right call?</legend>
          {VERDICTS.map(([value, label]) => (
            <button
              key={value}
              type="button"
              aria-pressed={verdict === value}
              onClick={() => hope(value, () => call("POST", "/api/mind/verdict", { id, verdict: value }))}
            >
              {label}
            </button>
          ))}
        </fieldset>
        <button type="button" class="plain" aria-expanded={asking} onClick={() => setAsking(!asking)}>
          Ask why
        </button>
      </div>
      {asking && <Talk entry={id} focused={!open} />}
    </article>
  );
}

export function OneEntry({ id }: { id: string }) {
  const clock = useClock();
  const items = useLive<Items<Thought>>(path`/api/mind/thoughts?id=${id}`)?.items;
  if (items?.length === 0) return <Nothing>That entry is no longer kept.</Nothing>;
  return (
    <Days items={items ?? []} clock={clock} keyOf={({ id }) => id} marked={({ reached }) => reached}>
      {(thought) => <Entry thought={thought} open />}
    </Days>
  );
}
