import type { Noticing } from "../../noticing/noticing.ts";
import { type Cited, type Wording, wordingOf } from "../../noticing/wording.ts";
import { citedSource } from "../heard/messages.ts";
import type { Store } from "../store.ts";

/** What a noticing's sources are, in their order. */
export async function citedBy(store: Store, { sources }: Pick<Noticing, "sources">): Promise<Cited[]> {
  const cited: Cited[] = [];
  for (const source of sources) cited.push(await citedSource(store, source));
  return cited;
}

/** A noticing holds spans. Its words are read from the messages each time. */
export async function worded<One extends Noticing>(store: Store, noticings: readonly One[], zone: string) {
  const all: (One & Wording)[] = [];
  for (const one of noticings) all.push({ ...one, ...wordingOf(one, await citedBy(store, one), zone) });
  return all;
}
