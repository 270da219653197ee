import type { Offer as Offered } from "../../../src/mind/tools/offers.ts";
import { call, path } from "../../lib/api.ts";
import { notice, useHoped } from "../../lib/tap.ts";

const ANSWERS = { accept: "Accepted. Thoughts will show what came of it.", decline: "Declined. Nothing was done." };

export function Offer({ offer }: { offer: Offered }) {
  const [answered, hope] = useHoped(false);
  const answer = (choice: keyof typeof ANSWERS) =>
    hope(true, async () => {
      await call("POST", path`/api/offers/${offer.id}`, { choice });
      notice.set({ text: ANSWERS[choice] });
    });
  return (
    <article class="note offer">
      <p class="label">
        <b>An offer</b>
      </p>
      <p class="said">{offer.text}</p>
      <div class="actions">
        <button type="button" class="strong" disabled={answered} onClick={() => answer("accept")}>
          Yes, do it
        </button>
        <button type="button" class="plain" disabled={answered} onClick={() => answer("decline")}>
          No
        </button>
      </div>
    </article>
  );
}
