import type { Thought } from "../../../src/server/routes/mind.ts";
import type { ShownWake } from "../../../src/server/routes/turns.ts";
import { type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { Days } from "../../parts/days.tsx";
import { useLeaves } from "../../parts/leaves.tsx";
import { Nothing, Page } from "../../parts/page.tsx";
import { Entry, OneEntry } from "./entry.tsx";
import { Read } from "./read.tsx";
import { Silences } from "./silences.tsx";

const LEAF = 30;

const SILENT_ENDS = {
  done: "It needed nothing.",
  waiting: "It is about to start.",
  running: "It is under way.",
  failed: "It failed.",
  dropped: "It was dropped.",
};

const SilentWake = ({ wake: { wake, whyILooked, state, detail, did } }: { wake: ShownWake }) => (
  <>
    <p class="label">{wake}</p>
    <p class="aside">{[whyILooked, ...(did.length > 0 ? did : [SILENT_ENDS[state]]), detail].join(" ")}</p>
  </>
);

function Journal() {
  const clock = useClock();
  const { at: after, turner } = useLeaves<Thought>();
  const page = useLive<Items<Thought>>(`/api/mind/thoughts?limit=${LEAF + 1}${after ? path`&after=${after.id}` : ""}`);
  const wakes = useLive<Items<ShownWake>>("/api/mind/wakes")?.items ?? [];
  if (!page) return null;
  const next = page.items.length > LEAF ? page.items[LEAF - 1] : undefined;
  const isBefore = (one: { at: string }, other: { at: string }) => Date.parse(one.at) < Date.parse(other.at);
  const silent = wakes
    .filter(({ hasEntry, wake }) => !hasEntry && wake !== "conversation")
    .filter((wake) => (!after || isBefore(wake, after)) && !(next && isBefore(wake, next)));
  const items = [...page.items.slice(0, LEAF), ...silent].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  if (items.length === 0) return <Nothing>No entries yet. I write one whenever I say or promise something.</Nothing>;
  return (
    <>
      <Days items={items} clock={clock} keyOf={({ id }) => id} marked={(item) => "reached" in item && item.reached}>
        {(item) => ("reached" in item ? <Entry thought={item} /> : <SilentWake wake={item} />)}
      </Days>
      {turner(next)}
    </>
  );
}

const VIEWS = [
  { part: "", name: "Journal", View: Journal, lead: "Each time I spoke or acted, and why." },
  {
    part: "silences",
    name: "Silences",
    View: Silences,
    lead: "What I noticed, and why I let it be.",
  },
  { part: "read", name: "Read", View: Read, lead: "Every message, and what I made of it." },
];

/** Any part that is not a view's is one entry's id. */
export function Thoughts({ part = "" }: { part?: string }) {
  const view = VIEWS.find((one) => one.part === part);
  return (
    <Page name="Thoughts" lead={view?.lead ?? "One entry from the journal."}>
      <nav class="tabs" aria-label="Thoughts">
        {VIEWS.map((one) => (
          <a key={one.name} href={`#/thoughts/${one.part}`} aria-current={one === view ? "page" : undefined}>
            {one.name}
          </a>
        ))}
      </nav>
      {view ? <view.View /> : <OneEntry id={part} />}
    </Page>
  );
}
