import { html } from "hono/html";
import { tellingInWords, whenInWords, whoOf } from "../../../mind/loose-ends/in-words.ts";
import type { LooseEnd } from "../../../mind/loose-ends/list.ts";
import { grouped } from "../../../mind/loose-ends/shown.ts";
import type { Replayed } from "../../../run/replay/replayed.ts";
import { oneLine } from "../../terminal.ts";
import { quoteOf } from "../../today/end-lines.ts";

const row = (end: LooseEnd, { until, zone }: Replayed) =>
  html`<li class="end"><span class="gist"><span class="who"><b><bdi>${oneLine(whoOf(end))}</bdi>${end.amount && html` · <bdi class="amount">${oneLine(end.amount)}</bdi>`}</b>${end.closesAt && html`<time datetime="${end.closesAt}">${whenInWords(end, until, zone)}</time>`}</span><span class="quote" dir="auto">${quoteOf(end)}</span><span class="aside">${end.kind} · ${tellingInWords(end, zone)}</span></span></li>\n`;

/** What was still open when the replay ended, a group at a time. */
export const stillOpen = (replayed: Replayed) =>
  grouped(replayed.looseEnds).map(({ heading, ends, more }) => ({
    heading,
    list: html`<ul>${ends.map((end) => row(end, replayed))}</ul>${more > 0 && html`<p class="aside">And ${more.toLocaleString("en-US")} more.</p>`}`,
  }));
