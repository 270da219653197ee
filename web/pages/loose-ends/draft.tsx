import type { Draft as Drafted } from "../../../src/mind/loose-ends/drafts.ts";
import { tapNotice } from "../../lib/tap.ts";

export function Draft({ draft: { text, mailto } }: { draft: Drafted }) {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      tapNotice.set({ text: "Copied. It is not sent." });
    } catch {
      // A page over plain HTTP has no clipboard, except on localhost.
      tapNotice.set({ text: "This browser does not let me copy. Select the text instead." });
    }
  }
  return (
    <figure class="draft">
      <figcaption class="aside">A draft reply · not sent</figcaption>
      <p dir="auto">{text}</p>
      <div class="actions">
        <button type="button" onClick={copy}>
          Copy
        </button>
        {mailto && <a href={mailto}>Open in your mail program</a>}
      </div>
    </figure>
  );
}
