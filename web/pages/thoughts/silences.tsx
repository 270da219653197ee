import type { Silence } from "../../../src/server/web/looking-back.ts";
import { useClock } from "../../lib/overview.ts";
import { Days } from "../../parts/days.tsx";
import { useLeaf } from "../../parts/leaves.tsx";
import { Nothing } from "../../parts/page.tsx";

const ACTIONS: Record<string, string> = {
  silent: "Stayed silent",
  hold: "Held it",
  note: "Would have left a note",
  push: "Would have pushed",
  reply: "Would have replied",
};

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
