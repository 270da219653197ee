import { html } from "hono/html";
import { counted } from "../../../events/counted.ts";
import type { Replayed } from "../../../run/replay/replayed.ts";

const MOST_REASONS = 8;
// One in a hundred thousand must still leave a mark.
const THINNEST_PERCENT = 0.4;

const figure = (count: number) => count.toLocaleString("en-US");

/** Why each noticing that was never told was let be, the commonest first. */
function reasonsFor(untold: Replayed["noticings"]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { reason } of untold.flatMap(({ decisions }) => decisions.slice(-1)))
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const reasons = [...counts].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1));
  const rest = reasons.splice(MOST_REASONS).reduce((sum, [, count]) => sum + count, 0);
  return rest > 0 ? [...reasons, ["For other reasons.", rest]] : reasons;
}

/** From messages to words, with every bar on one scale. */
export function funnel({ messages, messagesByDay, skipped, noticings, words, proactivity }: Replayed) {
  const decided = (...actions: string[]) =>
    new Set(noticings.filter(({ decisions }) => decisions.some(({ action }) => actions.includes(action))));
  const worthAWord = decided("note", "push", "reply");
  const read = [...messagesByDay.values()].reduce((sum, count) => sum + count, 0);
  const stages = [
    [read, "read"],
    [noticings.length, "noticed"],
    [worthAWord.size, "worth a word"],
    [decided("push").size, "worth a buzz"],
  ] as const;
  const widest = Math.max(read, noticings.length, 1);
  const percent = (count: number) => (count && Math.max(THINNEST_PERCENT, (100 * count) / widest)).toFixed(1);

  const reasons = reasonsFor(noticings.filter((noticing) => !worthAWord.has(noticing)));
  const besides = words.length - new Set(words.flatMap(({ noticing }) => noticing ?? [])).size;
  const remarks = [
    proactivity === "off" && "Proactivity was off, so nothing was noticed.",
    besides > 0 && `Besides these: ${counted(besides, "word")} for follow-ups, doses and the like.`,
    messages > read && `Kept only as history: ${counted(messages - read, "earlier message")}.`,
    skipped > 0 && `${counted(skipped, "record")} could not be read.`,
  ].filter(Boolean);
  return {
    stages: html`<ol class="funnel">${stages.map(
      ([count, name]) =>
        html`<li><p class="figure"><b>${figure(count)}</b> ${name}</p><svg aria-hidden="true"><rect width="${percent(count)}%" height="100%" rx="2"/></svg></li>`,
    )}</ol>${remarks.length > 0 && html`<p class="aside">${remarks.join(" ")}</p>`}`,
    silences:
      reasons.length > 0 &&
      html`<ul class="tally">${reasons.map(([reason, count]) => html`<li><b>${figure(count)}</b> <span>${reason}</span></li>`)}</ul>`,
  };
}
