import { useState } from "preact/hooks";
import type { Memory as Kept } from "../../../src/server/routes/memory.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { AddLine, Changeable, Twice } from "../../parts/forms.tsx";
import { Nothing, Page, Section } from "../../parts/page.tsx";
import { Search } from "../../parts/search.tsx";
import { Instructions } from "./instructions.tsx";
import { Plans, Promises } from "./plans.tsx";

const MOST_SHOWN = 60;

function StatePage() {
  const clock = useClock();
  const state = useLive<{ text: string; at: string | null }>("/api/mind/state");
  if (!state) return null;
  return (
    <Section title="How things stand" about={state.at ? `Written ${clock.when(state.at)}.` : undefined}>
      <Changeable
        verb={state.text ? "Change" : "Write"}
        fields={<textarea name="text" aria-label="How things stand" rows={8} defaultValue={state.text} />}
        send={(field) => call("PUT", "/api/mind/state", { text: field("text") })}
      >
        {state.text ? <p class="prose">{state.text}</p> : <Nothing>With a model, I keep a short page here.</Nothing>}
      </Changeable>
    </Section>
  );
}

function Memories({ memories }: { memories: Kept[] }) {
  const clock = useClock();
  return (
    <ul class="list">
      {memories.map(({ id, at, kind, text, source, closed }) => {
        const route = path`/api/memories/${id}`;
        const close = (closed || kind === "intention") && (
          <button type="button" class="plain" onClick={() => tap(() => call("PATCH", route, { closed: !closed }))}>
            {closed ? "Reopen" : "Close"}
          </button>
        );
        return (
          <li key={id}>
            <Changeable
              fields={<textarea name="text" aria-label="The memory" rows={3} defaultValue={text} required />}
              send={(field) => call("PATCH", route, { text: field("text") })}
              actions={[
                close,
                <Twice key="forget" does={() => call("DELETE", route)}>
                  Forget
                </Twice>,
              ]}
            >
              <p class={closed ? "struck" : "prose"}>{text}</p>
              <p class="aside">
                From {source} · {clock.when(at)} {closed && "· closed, so I no longer go by it"}
              </p>
            </Changeable>
          </li>
        );
      })}
    </ul>
  );
}

const keep = (kind: Kept["kind"]) => (text: string) => call("POST", "/api/memories", { kind, text });

function Intentions() {
  const intentions = useLive<Items<Kept>>(`/api/memories?kind=intention&limit=${MOST_SHOWN}`)?.items ?? [];
  return (
    <Section title="Intentions" about="What I mean to see through.">
      <Memories memories={intentions} />
      <AddLine label="A new intention" hint="Find a plumber before April" add={keep("intention")} />
    </Section>
  );
}

function Remembered() {
  const [sought, setSought] = useState("");
  const all = useLive<Items<Kept>>(`/api/memories?limit=${MOST_SHOWN}${path`&q=${sought}`}`)?.items;
  const memories = all?.filter(({ kind }) => kind !== "intention") ?? [];
  return (
    <Section title="Memories" about="What you told me, and what I learned.">
      <Search label="Search memories" seek={setSought} />
      <Memories memories={memories} />
      {all?.length === MOST_SHOWN && <p class="aside">Search to find older ones.</p>}
      {sought && all && memories.length === 0 && <Nothing>I remember nothing with those words.</Nothing>}
      <AddLine label="Something to remember" hint="Sam is allergic to walnuts" add={keep("said")} />
    </Section>
  );
}

export const Memory = () => (
  <Page name="Memory" lead="All that I keep in mind. It is yours to change, or to make me forget.">
    <StatePage />
    <Instructions />
    <Intentions />
    <Promises />
    <Plans />
    <Remembered />
  </Page>
);
