// What a language model may, and may not, keep from the owner.
import { type Noticing, SURE_ENOUGH, VETOES } from "../noticing/noticing.ts";
import type { Wish } from "./decision.ts";
import { closingFromAt, isLateUpset } from "./timing.ts";

/** Travel that will close, or has been upset in its last day, and a call home at once. */
export const isBeyondVeto = (noticing: Noticing): boolean =>
  noticing.kind === "travel"
    ? Number.isFinite(closingFromAt(noticing)) || isLateUpset(noticing)
    : noticing.kind === "household" && Boolean(noticing.urgent);

const OWNER_ASKED: Wish[] = ["vip", "right-away", "always-push"];

/** A second opinion's veto in the owner's words, while it stands. News, certainty and the owner's word each end it. */
export function vetoOf(noticing: Noticing, wishes: ReadonlySet<Wish> = new Set()): string | undefined {
  const { opinion, news, sure, confirmed } = noticing;
  if (!opinion?.veto || opinion.news < news || sure >= SURE_ENOUGH.push || confirmed) return undefined;
  if (isBeyondVeto(noticing) || OWNER_ASKED.some((wish) => wishes.has(wish))) return undefined;
  return `A second opinion is that ${VETOES[opinion.veto]}.`;
}
