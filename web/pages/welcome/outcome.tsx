import { grouped } from "../../../src/mind/loose-ends/shown.ts";
import type { Replay as Replayed } from "../../../src/server/web/replay.ts";
import { useOverview } from "../../lib/overview.ts";
import { clockIn } from "../../lib/time.ts";
import { counted } from "../../lib/words.ts";
import { Days } from "../../parts/days.tsx";
import { Figure, Section, Tally } from "../../parts/page.tsx";
import { Gist } from "../loose-ends/gist.tsx";
import { Sources } from "../today/sources.tsx";

export const spokenIn = ({ told }: Replayed): string =>
  told > 0 ? `I would have spoken ${told === 1 ? "once" : counted(told, "time")}.` : "I would have said nothing.";

export function Outcome({ replayed }: { replayed: Replayed }) {
  const { messages, calendarEntries, noticed, told, words, silences, timeZone } = replayed;
  const clock = clockIn(timeZone, useOverview().now);
  return (
    <>
      <div class="figures">
        {(messages > 0 || calendarEntries === 0) && <Figure value={messages}>read</Figure>}
        {calendarEntries > 0 && <Figure value={calendarEntries}>on the calendar</Figure>}
        <Figure value={noticed}>noticed</Figure>
        <Figure value={told}>worth a word</Figure>
      </div>
      {told > words.length && <p class="aside">These are the last {words.length}.</p>}
      <Days items={words} clock={clock} keyOf={({ at, text }) => at + text} marked={({ via }) => via === "push"}>
        {({ via, text, sources }) => (
          <>
            <p class="label">{via === "push" ? "A push to the phone" : "A note, with no buzz"}</p>
            <p class="said">{text}</p>
            <Sources sources={sources} clock={clock} />
          </>
        )}
      </Days>
      {silences.length > 0 && (
        <Section title="Noticed, and let be">
          <Tally rows={silences.map(({ reason, count }) => ({ text: reason, count }))} />
        </Section>
      )}
      <StillOpen replayed={replayed} />
    </>
  );
}

function StillOpen({ replayed: { looseEnds, timeZone, until } }: { replayed: Replayed }) {
  const clock = clockIn(timeZone, until ?? 0);
  return grouped(looseEnds).map(({ heading, ends, more }) => (
    <Section key={heading} title={heading} about={`Loose ends on ${clock.date(clock.nowAt)}, when the replay ended.`}>
      <ul>
        {ends.map((end) => (
          <li key={end.id} class="end">
            <Gist end={end} clock={clock} />
          </li>
        ))}
      </ul>
      {more > 0 && <p class="aside">And {more.toLocaleString("en")} more.</p>}
    </Section>
  ));
}
