import type { Silence } from "../../../src/server/web/looking-back.ts";
import { type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { sourceName } from "../../lib/words.ts";
import { Days } from "../../parts/days.tsx";
import { useLeaves } from "../../parts/leaves.tsx";
import { Nothing } from "../../parts/page.tsx";

const EXCERPT_CHARACTERS = 160;

const ACTIONS: Record<string, string> = {
  silent: "Stayed silent",
  hold: "Held it",
  note: "Would have left a note",
  push: "Would have pushed",
  reply: "Would have replied",
};

function useLeaf<Item>(route: string) {
  const { at, turner } = useLeaves<string>();
  const page = useLive<Items<Item> & { next: string | null }>(`${route}?limit=40${at ? path`&before=${at}` : ""}`);
  return { items: page?.items, turner: turner(page?.next) };
}

/** What shadow would have said is the point of shadow, so it stands above a later silence. */
const telling = ({ decisions }: Silence) =>
  decisions.findLast(({ action }) => action !== "silent" && action !== "hold") ?? decisions.at(-1);

function Unsaid({ silence }: { silence: Silence }) {
  const clock = useClock();
  const { kind, claim, decisions } = silence;
  const main = telling(silence);
  return (
    <>
      <p class="label">{kind}</p>
      <p class="said">{claim}</p>
      <p class="ruling">
        <b>{main ? ACTIONS[main.action] : "Not weighed yet"}.</b> {main?.reason}
      </p>
      {decisions.length > 1 && (
        <details>
          <summary>All {decisions.length} decisions</summary>
          {decisions.map(({ at, action, rule, reason }) => (
            <p class="aside" key={at + rule}>
              {clock.when(at)} · {ACTIONS[action]}. {reason}
            </p>
          ))}
        </details>
      )}
    </>
  );
}

export function Silences() {
  const clock = useClock();
  const { items, turner } = useLeaf<Silence>("/api/silences");
  if (items?.length === 0) return <Nothing>I have not noticed anything that I kept to myself.</Nothing>;
  return (
    <>
      <Days items={items ?? []} clock={clock} keyOf={({ id }) => id}>
        {(silence) => <Unsaid silence={silence} />}
      </Days>
      {turner}
    </>
  );
}

interface Message {
  id: string;
  at: string;
  source: string;
  from: string;
  fromName?: string;
  fromOwner?: boolean;
  subject?: string;
  text: string;
  remark: string | null;
}

export function Read() {
  const clock = useClock();
  const { items, turner } = useLeaf<Message>("/api/messages");
  if (items?.length === 0) return <Nothing>No message has come yet.</Nothing>;
  return (
    <>
      <Days items={items ?? []} clock={clock} keyOf={({ source, id }) => source + id}>
        {({ source, from, fromName = from, fromOwner, subject, text, remark }) => (
          <>
            <p class="aside">
              <b>
                <bdi>{fromOwner ? "You" : fromName}</bdi>
              </b>{" "}
              · {sourceName(source)}
            </p>
            <p class="excerpt" dir="auto">
              {(subject || text).slice(0, EXCERPT_CHARACTERS)}
            </p>
            <p class="ruling">{remark ?? "It was stored, and not read."}</p>
          </>
        )}
      </Days>
      {turner}
    </>
  );
}
