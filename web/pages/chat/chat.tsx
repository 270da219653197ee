import type { Thought } from "../../../src/server/routes/mind.ts";
import { type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock, useOverview } from "../../lib/overview.ts";
import { Page } from "../../parts/page.tsx";
import { OneEntry } from "../thoughts/entry.tsx";
import { Offer, useOffers } from "../today/offer.tsx";
import { Talk } from "./talk.tsx";

const NO_MODEL = (
  <>
    Ask what is due, what you promised, or whom you are waiting on. No model is set; to talk about anything else, run{" "}
    <code>insula init --only model</code>.
  </>
);

function Sidebar({ open }: { open?: string }) {
  const clock = useClock();
  const thoughts = useLive<Items<Thought>>("/api/mind/thoughts?limit=8")?.items ?? [];
  if (thoughts.length === 0) return null;
  return (
    <nav class="sidebar" aria-label="From my journal">
      <p class="label">From my journal</p>
      <div>
        {thoughts.map(({ id, at, whatINoticed, whatIDid, reached }) => (
          <a key={id} href={path`#/chat/${id}`} aria-current={id === open ? "page" : undefined}>
            <span class="aside">
              {clock.when(at)} {reached && <b>· reached</b>}
            </span>
            <span class="excerpt">{whatIDid[0] ?? whatINoticed}</span>
          </a>
        ))}
      </div>
    </nav>
  );
}

export function Chat({ part }: { part?: string }) {
  const { hasModel } = useOverview();
  const offers = useOffers();
  const greeting = hasModel ? "Ask me anything, or tell me what to keep in mind." : NO_MODEL;
  return (
    <Page name="Chat" lead={part ? <a href="#/chat">Back to the conversation</a> : greeting}>
      <Sidebar open={part} />
      {part ? (
        <OneEntry id={part} />
      ) : (
        <Talk>
          {offers.map((offer) => (
            <Offer key={offer.id} offer={offer} />
          ))}
        </Talk>
      )}
    </Page>
  );
}
