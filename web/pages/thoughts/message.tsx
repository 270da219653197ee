import { useState } from "preact/hooks";
import type { Label, SenderKind } from "../../../src/extraction/findings.ts";
import type { ShownFindings } from "../../../src/extraction/shown.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { sourceTitle } from "../../lib/words.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Nothing, Page, Section } from "../../parts/page.tsx";

export interface ShownMessage {
  id: string;
  at: string;
  source: string;
  from: string;
  fromName?: string;
  fromOwner?: boolean;
  subject?: string;
  text: string;
  remark: string | null;
  outcomes: string[];
  findings: ShownFindings | null;
}

const LABELS: Record<Label | SenderKind, string> = {
  person: "a person",
  service: "a service that you use",
  bulk: "a mailing",
  scam: "a scam",
  auto: "an automatic reply",
  ask: "asks for something",
  elsewhere: "asks someone else",
  promise: "promises",
  due: "has a limit",
  pay: "money to pay",
  account: "trouble with an account",
  travel: "your travel",
  home: "your home or family",
  now: "at once",
  event: "a plan",
  moved: "moved",
  cancelled: "cancelled",
  yes: "says yes",
  done: "done",
  autopay: "pays itself",
  withdrawn: "withdrawn",
};
const ROLES = { limit: "a limit", at: "when it happens", old: "a time that no longer holds" };
const NAMES: Record<string, string> = { ...LABELS, ...ROLES };

const percent = (chance: number) => `${Math.round(chance * 100)}%`;
const inWords = ({ name, chance }: ShownFindings["sender"][number]) => `${NAMES[name] ?? name} ${percent(chance)}`;

function Found({ findings: { sender, sentences } }: { findings: ShownFindings }) {
  const clock = useClock();
  return (
    <ul class="list">
      {sender.length > 0 && <li class="aside">From {sender.map(inWords).join(", or ")}</li>}
      {sentences.map(({ text, labels, times, sums }, index) => (
        <li key={index} class="finding">
          <p class="prose" dir="auto">
            “{text}”
          </p>
          <ul class="chances">
            {labels.map((label) => (
              <li key={label.name} class={label.chance >= 0.5 ? "likely" : undefined}>
                {inWords(label)}
              </li>
            ))}
          </ul>
          {times.map(({ text, at, allDay, roles }) => (
            <p key={text + at} class="aside">
              <bdi>“{text}”</bdi> is{" "}
              {[
                allDay ? clock.day(Date.parse(at) - 1) : `${clock.day(at)}, ${clock.time(at)}`,
                ...roles.map(inWords),
              ].join(" · ")}
            </p>
          ))}
          {sums.map(({ text, owed }) => (
            <p key={text} class="aside">
              <bdi>“{text}”</bdi> · the sum that is owed {percent(owed)}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Missed({ message: { source, id } }: { message: ShownMessage }) {
  const [opened, setOpened] = useState(false);
  const said = useFocused<HTMLParagraphElement>(opened);
  const open = async () =>
    setOpened(Boolean(await tap(() => call("POST", "/api/loose-ends", { source, message: id }))));
  return opened ? (
    <p class="prose" role="status" tabIndex={-1} ref={said}>
      It is among your <a href="#/loose-ends">loose ends</a>, and I will speak up more readily about ones like it.
    </p>
  ) : (
    <button type="button" onClick={open}>
      You should have caught this
    </button>
  );
}

export const Ruling = ({ remark, outcomes }: Pick<ShownMessage, "remark" | "outcomes">) => (
  <>
    <p class="ruling">{remark ?? "It was stored, and not read."}</p>
    {outcomes.length > 0 && <p class="ruling">{outcomes.join("\n")}</p>}
  </>
);

function Whole({ message }: { message: ShownMessage }) {
  const { at, source, from, fromName = from, fromOwner, subject, text, findings } = message;
  return (
    <>
      <div class="sources whole">
        <figure>
          <figcaption>
            <b>
              <bdi>{fromOwner ? "You" : fromName}</bdi>
            </b>{" "}
            {subject && <bdi>{subject} · </bdi>}
            {sourceTitle(source)} · {useClock().when(at)}
          </figcaption>
          <blockquote dir="auto">{text}</blockquote>
        </figure>
      </div>
      {findings && findings.sender.length + findings.sentences.length > 0 && (
        <Section title="What I found" about="The sentences that matter, and how sure I am of each.">
          <Found findings={findings} />
        </Section>
      )}
      <Section title="What I made of it">
        <div class="made-of">
          <Ruling {...message} />
          <Missed message={message} />
        </div>
      </Section>
    </>
  );
}

/** `part` is the message's id, as a link writes it. Two sources may share one. */
export function OneMessage({ part = "" }: { part?: string }) {
  const id = new URLSearchParams(`id=${part}`).get("id") ?? "";
  const messages = useLive<Items<ShownMessage>>(path`/api/messages?id=${id}`)?.items;
  return (
    <Page name="A message" lead={<a href="#/thoughts/read">All messages</a>}>
      {messages?.length === 0 && <Nothing>That message is not kept.</Nothing>}
      {messages?.map((message) => (
        <Whole key={message.source + message.id} message={message} />
      ))}
    </Page>
  );
}
