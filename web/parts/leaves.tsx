import { useState } from "preact/hooks";
import { type Items, path } from "../lib/api.ts";
import { useLive } from "../lib/live.ts";

/** A long list is turned a leaf at a time, so that the page never grows with it. `at` is where this leaf begins. */
export function useLeaves<Bookmark>() {
  const [turned, setTurned] = useState<Bookmark[]>([]);
  function turnTo(bookmarks: Bookmark[]): void {
    setTurned(bookmarks);
    window.scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  const turner = (next: Bookmark | null | undefined) =>
    (next || turned.length > 0) && (
      <nav class="turner" aria-label="Pages">
        {turned.length > 0 && (
          <button type="button" onClick={() => turnTo(turned.slice(0, -1))}>
            Newer
          </button>
        )}
        {next && (
          <button type="button" onClick={() => turnTo([...turned, next])}>
            Earlier
          </button>
        )}
      </nav>
    );
  return { at: turned.at(-1), turner };
}

/** The open leaf of a route that pages by `next`. */
export function useLeaf<Item>(route: string, query = "") {
  const { at, turner } = useLeaves<string>();
  const page = useLive<Items<Item> & { next: string | null }>(
    `${route}?limit=40${query}${at ? path`&before=${at}` : ""}`,
  );
  return { items: page?.items, turner: turner(page?.next) };
}
