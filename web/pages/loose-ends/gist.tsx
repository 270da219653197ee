import type { LooseEnd } from "../../../src/mind/loose-ends/list.ts";
import { listedOnly, quotedSentence } from "../../../src/mind/loose-ends/shown.ts";
import type { TimeFormats } from "../../lib/time.ts";

function speaking({ speaks, toldAt, snoozedUntil, veto }: LooseEnd, clock: TimeFormats): string {
  const snoozed = snoozedUntil ? `snoozed until ${clock.when(snoozedUntil)} · ` : "";
  const on = (at: string) => `${clock.isToday(at) ? "at" : "on"} ${clock.when(at)}`;
  if (speaks) return `${snoozed}a ${speaks.via} ${on(speaks.at)}`;
  return snoozed + (toldAt ? `told ${on(toldAt)}` : listedOnly(veto));
}

function Due({ closesAt, allDay, clock }: { closesAt: string; allDay: boolean; clock: TimeFormats }) {
  // A day with no time closes at the midnight after it.
  const at = Date.parse(closesAt) - Number(allDay);
  const isOver = at < clock.nowAt;
  const day = clock.isToday(at) ? "today" : clock.day(at);
  return (
    <time dateTime={closesAt} class={isOver ? "over" : undefined}>
      {isOver && "was due "}
      {allDay ? day : `${day}, ${clock.time(at)}`}
    </time>
  );
}

/** Who, when, the quote, the amount, and when Insula means to speak. It holds no block, so that a summary may hold it. */
export function Gist({ end, clock }: { end: LooseEnd; clock: TimeFormats }) {
  const { who, fromOwner, amount, closesAt, allDay, kind } = end;
  return (
    <span class="gist">
      <span class="who">
        <b>
          {fromOwner && "You, to "}
          <bdi>{who}</bdi>
          {amount && (
            <>
              {" · "}
              <bdi class="amount">{amount}</bdi>
            </>
          )}
        </b>
        {closesAt && <Due closesAt={closesAt} allDay={allDay} clock={clock} />}
      </span>
      <span class="quote" dir="auto">
        {quotedSentence(end)}
      </span>
      <span class="aside">
        {kind} · {speaking(end, clock)}
        {end.draft && " · has a draft reply"}
      </span>
    </span>
  );
}
