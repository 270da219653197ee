import type { Offer as Offered } from "../../../src/mind/tools/offers.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { storedCell } from "../../lib/stored.ts";
import { tapNotice, useHoped } from "../../lib/tap.ts";
import { HOUR } from "../../lib/time.ts";

const MOST_READ = 30;
const OUTCOME_STAYS_MS = 48 * HOUR;

const OUTCOMES: Partial<Record<Offered["state"], string>> = {
  accepted: "Under way…",
  done: "Done.",
  failed: "It failed.",
};

const putAway = storedCell<string[]>(localStorage, "offers put away", []);

/** Those that wait for a tap, and those accepted whose outcome the owner has not put away. */
export function useOffers(): Offered[] {
  const [{ nowAt }, away] = [useClock(), putAway.use()];
  const offers = useLive<Items<Offered>>(`/api/offers?limit=${MOST_READ}`)?.items ?? [];
  return offers.filter(
    ({ id, at, state }) =>
      state === "open" || (state in OUTCOMES && !away.includes(id) && nowAt - Date.parse(at) < OUTCOME_STAYS_MS),
  );
}

function Outcome({ offer: { id, state, result } }: { offer: Offered }) {
  return (
    <>
      <p class={state === "failed" ? "outcome refusal" : "outcome"} role="status">
        <b>{OUTCOMES[state]}</b> {result}
      </p>
      {state !== "accepted" && (
        <div class="actions">
          <button type="button" onClick={() => putAway.set([id, ...putAway.get()].slice(0, MOST_READ))}>
            Put away
          </button>
        </div>
      )}
    </>
  );
}

export function Offer({ offer }: { offer: Offered }) {
  const [answered, hope] = useHoped(false);
  const answer = (choice: "accept" | "decline") =>
    hope(true, async () => {
      await call("POST", path`/api/offers/${offer.id}`, { choice });
      if (choice === "decline") tapNotice.set({ text: "Declined. Nothing was done." });
    });
  return (
    <article class="note offer">
      <p class="label">
        <b>{offer.state === "open" ? "An offer" : "An offer that you accepted"}</b>
      </p>
      <p class="said">{offer.text}</p>
      {offer.state === "open" ? (
        <div class="actions">
          <button type="button" class="strong" disabled={answered} onClick={() => answer("accept")}>
            Yes, do it
          </button>
          <button type="button" class="plain" disabled={answered} onClick={() => answer("decline")}>
            No
          </button>
        </div>
      ) : (
        <Outcome offer={offer} />
      )}
    </article>
  );
}
