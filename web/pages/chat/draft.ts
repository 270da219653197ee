import { storedCell } from "../../lib/stored.ts";

interface Draft {
  text: string;
  /** A line that is sent again keeps its id, so it is answered once even if the first did arrive. */
  id: string;
}

/** By journal entry, and under "" for the main conversation. */
const drafts = storedCell<Record<string, Draft | undefined>>(localStorage, "drafts", {});

export const newLine = (text: string): Draft => ({ text, id: crypto.getRandomValues(new Uint32Array(4)).join("-") });

/** What is typed stays until the daemon has taken it, whatever becomes of the page. */
export function useDraft(entry = "") {
  const keep = (draft?: Draft) => drafts.set({ ...drafts.get(), [entry]: draft });
  return {
    draft: drafts.use()[entry],
    type: (text: string) => keep(newLine(text)),
    taken: ({ id }: Draft) => drafts.get()[entry]?.id === id && keep(),
  };
}
