import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../src/events/limits.ts";
import type { Replay as Replayed } from "../../../src/server/web/replay.ts";
import { messageOf, path, request } from "../../lib/api.ts";
import { useOverview } from "../../lib/overview.ts";
import { capitalised, counted } from "../../lib/words.ts";
import { Changeable } from "../../parts/forms.tsx";
import { Mark } from "../../parts/mark.tsx";
import { Page, Section } from "../../parts/page.tsx";
import { Drop, dropped, type LastReplay, lastReplay } from "./drop.tsx";
import { Outcome, spokenIn } from "./outcome.tsx";

const EXAMPLE = "The example week";
const TOO_LARGE = "It is over 200 MiB, which is the most that the app takes. Run “insula replay” on it.";

function whoInWords({ owner, ownerIsGuessed, rival }: Replayed): string {
  if (owner.length === 0) return "I could not tell who you are in it, so I may have misread it.";
  if (!ownerIsGuessed) return `You are ${owner.join(", ")} in it.`;
  return `I guessed that you are ${owner.join(", ")}${rival ? `, but it could be ${rival}` : ""}.`;
}

function Doubts({ name, replayed }: { name: string; replayed: Replayed }) {
  const { owner, messages, warnings, skipped } = replayed;
  return (
    <div class="doubts">
      {messages > 0 && (
        <Changeable
          verb={owner.length > 0 ? "That is not me" : "Say who"}
          fields={
            <input
              name="owner"
              aria-label="Your names and addresses"
              defaultValue={owner.join(", ")}
              maxLength={250}
              required
            />
          }
          send={async (field) => lastReplay.set({ name, owner: field("owner") })}
        >
          <p class="prose">{whoInWords(replayed)}</p>
        </Changeable>
      )}
      {skipped > 0 && <p class="aside">{capitalised(counted(skipped, "record"))} could not be read.</p>}
      {warnings.map((warning) => (
        <p class="aside" key={warning}>
          {warning}
        </p>
      ))}
    </div>
  );
}

/** With no name, it is the example week. */
function Result({ name, replayed }: { name?: string; replayed: Replayed }) {
  const { hasSources, isExample } = useOverview();
  return (
    <Page
      name="Replay"
      over={name ?? EXAMPLE}
      heading={spokenIn(replayed)}
      lead="Nothing was sent, and only this tab keeps it."
    >
      {name && <Doubts name={name} replayed={replayed} />}
      <Outcome replayed={replayed} />
      {!hasSources && !isExample && (
        <Section title="Let me listen" about="Your mail and your phone, in a few minutes.">
          <a class="button strong" href="#/set-up">
            Set Insula up
          </a>
        </Section>
      )}
      <Section title={name ? "Try another" : "Try your own"}>
        <Drop />
        {!name && (
          <p class="aside">
            To walk through the whole app on this week, run <code>insula demo --app</code>.
          </p>
        )}
      </Section>
    </Page>
  );
}

function Run({ file, owner = "", done }: { file?: File; owner?: string; done(replayed: Replayed): void }) {
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    // A browser hears no refusal until it has sent the whole file.
    if (file && file.size > LIMITS.droppedBytes) return setFailure(TOO_LARGE);
    const left = new AbortController();
    const url = file ? path`/api/replay?name=${file.name}&owner=${owner}` : "/api/replay";
    setFailure(undefined);
    void request(url, { method: "POST", body: file, signal: left.signal })
      .then(async (response) => done(await response.json()))
      .catch((error) => left.signal.aborted || setFailure(messageOf(error)));
    return () => left.abort();
  }, [file, owner]);

  const over = file?.name ?? EXAMPLE;
  return failure ? (
    <Page name="Replay" over={over} heading="I could not replay that." lead={<span role="alert">{failure}</span>}>
      <Drop />
    </Page>
  ) : (
    <Page name="Replay" over={over} heading="Reading…" lead="A long history can take a few minutes.">
      <Mark size="large" presence="thinking" />
    </Page>
  );
}

function Example() {
  const [replayed, setReplayed] = useState<Replayed>();
  return replayed ? <Result replayed={replayed} /> : <Run done={setReplayed} />;
}

const invitation = (last?: LastReplay) =>
  last
    ? `Choose ${last.name} again to replay it${last.owner && ` as ${last.owner}`}. A file does not outlast a reload.`
    : "See what I would have said about your past, and when.";

export function Replay({ part }: { part?: string }) {
  const [file, last] = [dropped.use(), lastReplay.use()];
  if (part === "example") return <Example />;
  if (last?.replayed) return <Result name={last.name} replayed={last.replayed} />;
  if (last && file)
    return <Run file={file} owner={last.owner} done={(replayed) => lastReplay.set({ ...last, replayed })} />;
  return (
    <Page name="Replay" lead={invitation(last)}>
      <Drop />
    </Page>
  );
}
