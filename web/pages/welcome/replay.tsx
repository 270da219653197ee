import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../src/events/limits.ts";
import type { Replay as Replayed } from "../../../src/server/web/replay.ts";
import { messageOf, path, request } from "../../lib/api.ts";
import { useOverview } from "../../lib/overview.ts";
import { clockIn } from "../../lib/time.ts";
import { capitalised, counted } from "../../lib/words.ts";
import { Days } from "../../parts/days.tsx";
import { Changeable } from "../../parts/forms.tsx";
import { Mark } from "../../parts/mark.tsx";
import { Figure, Page, Section, Tally } from "../../parts/page.tsx";
import { Drop, dropped } from "./drop.tsx";

const TOO_LARGE = "It is over 200 MiB, which is the most that the app takes. Run “insula replay” on it.";

function Outcome({ replayed }: { replayed: Replayed }) {
  const { messages, noticed, told, words, silences, timeZone } = replayed;
  const clock = clockIn(timeZone, useOverview().now);
  return (
    <>
      <div class="figures">
        <Figure value={messages}>read</Figure>
        <Figure value={noticed}>noticed</Figure>
        <Figure value={told}>worth a word</Figure>
      </div>
      {told > words.length && <p class="aside">These are the last {words.length}.</p>}
      <Days items={words} clock={clock} keyOf={({ at, text }) => at + text} marked={({ via }) => via === "push"}>
        {({ via, text }) => (
          <>
            <p class="label">{via === "push" ? "A push to the phone" : "A note, with no buzz"}</p>
            <p class="said">{text}</p>
          </>
        )}
      </Days>
      {silences.length > 0 && (
        <Section title="Noticed, and let be">
          <Tally rows={silences.map(({ reason, count }) => ({ text: reason, count }))} />
        </Section>
      )}
    </>
  );
}

function Doubts({
  replayed: { owner, warnings, skipped },
  setOwner,
}: {
  replayed: Replayed;
  setOwner(who: string): void;
}) {
  const names = owner.join(", ");
  return (
    <Section title="Who you are in it">
      <Changeable
        fields={<input name="owner" aria-label="Your names and addresses" defaultValue={names} required />}
        send={async (field) => setOwner(field("owner"))}
      >
        <p class="prose">{names || "I could not tell, and it matters."}</p>
      </Changeable>
      {skipped > 0 && <p class="aside">{capitalised(counted(skipped, "record"))} could not be read.</p>}
      {warnings.map((warning) => (
        <p class="aside" key={warning}>
          {warning}
        </p>
      ))}
    </Section>
  );
}

/** With no file, it is the example week. */
function Run({ file }: { file?: File }) {
  const [owner, setOwner] = useState("");
  const [result, setResult] = useState<Replayed | string>();
  useEffect(() => {
    // A browser hears no refusal until it has sent the whole file.
    if (file && file.size > LIMITS.droppedBytes) return setResult(TOO_LARGE);
    const left = new AbortController();
    const url = file ? path`/api/replay?name=${file.name}&owner=${owner}` : "/api/replay";
    setResult(undefined);
    void request(url, { method: "POST", body: file, signal: left.signal })
      .then((response): Promise<Replayed> => response.json())
      .catch(messageOf)
      .then((answer) => left.signal.aborted || setResult(answer));
    return () => left.abort();
  }, [file, owner]);

  const over = file?.name ?? "The example week";
  if (result === undefined)
    return (
      <Page name="Replay" over={over} heading="Reading…" lead="A long history can take a few minutes.">
        <Mark size="large" presence="thinking" />
      </Page>
    );
  if (typeof result === "string")
    return (
      <Page name="Replay" over={over} heading="I could not replay that." lead={<span role="alert">{result}</span>}>
        <Drop />
      </Page>
    );
  const heading =
    result.told > 0 ? `I would have spoken ${counted(result.told, "time")}.` : "I would have said nothing.";
  return (
    <Page name="Replay" over={over} heading={heading.replace("one time", "once")} lead="Nothing was sent or kept.">
      <Outcome replayed={result} />
      {file && <Doubts replayed={result} setOwner={setOwner} />}
      <Section title={file ? "Try another" : "Try your own"}>
        <Drop />
        {!file && (
          <p class="aside">
            To walk through the whole app on this week, run <code>insula demo --app</code>.
          </p>
        )}
      </Section>
    </Page>
  );
}

export function Replay({ part }: { part?: string }) {
  const file = dropped.use();
  if (part === "example") return <Run key="example" />;
  if (file) return <Run key={file.name} file={file} />;
  return (
    <Page name="Replay" lead="See what I would have said about your past, and when.">
      <Drop />
    </Page>
  );
}
