import type { ReadCounts } from "../../../src/server/web/looking-back.ts";
import { useLive } from "../../lib/live.ts";
import { useOverview } from "../../lib/overview.ts";
import { counted } from "../../lib/words.ts";
import { Mark } from "../../parts/mark.tsx";
import { Section, Tally } from "../../parts/page.tsx";
import { shownPresence } from "../../parts/presence.ts";

const MOST_REMARKS = 6;

const NOT_SPEAKING = {
  off: "Noticing is off, so I store messages and do not read them.",
  shadow: "I am in shadow: I decide what I would say, and say none of it.",
};

export function Stillness() {
  const { proactivity } = useOverview().settings;
  const presence = shownPresence.use();
  return (
    <div class="stillness">
      <Mark size="large" presence={presence} />
      {presence === "unwell" && (
        <p class="prose">
          I am unwell, and may be missing things. <a href="#/settings">See my sources</a>
        </p>
      )}
      {proactivity !== "notice" && (
        <p class="prose">
          {NOT_SPEAKING[proactivity]} <a href="#/settings">Change that</a>
        </p>
      )}
    </div>
  );
}

/** The first sentence of a remark is its point, so remarks that share one count together. */
function gathered({ remarks }: ReadCounts) {
  const counts = new Map<string, number>();
  for (const { remark, count } of remarks) {
    const text = remark?.replace(/(?<=\.) .*/, "").replace(/, as \w+\.$/, ".") ?? "It was stored, and not read.";
    counts.set(text, (counts.get(text) ?? 0) + count);
  }
  const rows = [...counts].map(([text, count]) => ({ text, count })).sort((a, b) => b.count - a.count);
  const rest = rows.slice(MOST_REMARKS).reduce((sum, { count }) => sum + count, 0);
  return [...rows.slice(0, MOST_REMARKS), ...(rest > 0 ? [{ text: "Other reasons.", count: rest }] : [])];
}

export function WhatWasRead({ inFull }: { inFull: boolean }) {
  const reading = useLive<ReadCounts>("/api/reading");
  if (!reading) return null;
  const came = `In the last day, ${counted(reading.messages, "message")} came.`;
  const more = reading.messages > 0 && <a href="#/thoughts/read">See what I made of each</a>;
  if (!inFull || reading.messages === 0)
    return (
      <p class="colophon">
        {came} {more}
      </p>
    );
  return (
    <Section title="What I read" about={came}>
      <Tally rows={gathered(reading)} />
      <p class="aside">
        {more}, or <a href="#/thoughts/silences">why I let some things be</a>.
      </p>
    </Section>
  );
}
