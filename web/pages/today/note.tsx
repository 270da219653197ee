import { useState } from "preact/hooks";
import type { ShownInstruction } from "../../../src/mind/instructions/instructions.ts";
import type { Note as Shown } from "../../../src/server/routes/today.ts";
import { call, path } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";
import { type Choose, type Receipt, ReceiptLine, Snoozes, useReceipt } from "../../parts/receipt.tsx";
import { Sources } from "./sources.tsx";

const SNOOZES = { "An hour": 60, "Four hours": 240, "A day": 1440 };
const ORIGINS: Record<string, string> = { agent: "your agent", health: "my own health", ping: "a mention" };

type DealtProps = { note: Shown; receipt: Receipt; say(receipt: Receipt): void; undo(): void };

function Dealt({ note, receipt, say, undo }: DealtProps) {
  const messages = note.sources.filter(({ from }) => from !== null);
  const sender = messages.find(({ from }) => from !== "you")?.from;
  const chat = messages.find(({ source }) => source !== "mail")?.title;
  async function leave(what: "sender" | "chat"): Promise<void> {
    const made = await tap(() => call<ShownInstruction>("POST", path`/api/today/${note.id}/leave-alone`, { what }));
    if (made) say({ text: made.understood });
  }
  return (
    <article class="note dealt" tabIndex={-1} ref={useFocused<HTMLElement>()}>
      <p class="struck">{note.text}</p>
      <ReceiptLine receipt={receipt} undo={undo} />
      {receipt.of === "wrong_call" && (
        <div class="actions">
          {sender && (
            <button type="button" onClick={() => leave("sender")}>
              Leave <bdi>{sender}</bdi> alone
            </button>
          )}
          {chat && (
            <button type="button" onClick={() => leave("chat")}>
              Leave the <bdi>{chat}</bdi> chat alone
            </button>
          )}
        </div>
      )}
    </article>
  );
}

function Choices({ choose, refocus }: { choose: Choose; refocus: boolean }) {
  const [snoozing, setSnoozing] = useState(false);
  return (
    <>
      <div class="actions">
        <button type="button" ref={useFocused<HTMLButtonElement>(refocus)} class="done" onClick={() => choose("done")}>
          <Icon name="tick" /> Done
        </button>
        <button type="button" class="plain" aria-expanded={snoozing} onClick={() => setSnoozing(!snoozing)}>
          Snooze
        </button>
        <button type="button" class="plain" onClick={() => choose("wrong_call")}>
          Wrong call
        </button>
      </div>
      {snoozing && <Snoozes lengths={SNOOZES} choose={choose} />}
    </>
  );
}

export function Note({ note, linger }: { note: Shown; linger(stays: boolean): void }) {
  const clock = useClock();
  const { receipt, say, back, choose, undo } = useReceipt(path`/api/today/${note.id}`, linger);
  if (receipt) return <Dealt note={note} receipt={receipt} say={say} undo={undo} />;
  const { kind, origin, closesAt, urgency, at } = note;
  return (
    <article class={`note ${urgency}`}>
      <p class="label">
        <b>{(origin === "reminder" ? origin : kind) ?? ORIGINS[origin] ?? origin}</b>
        <span>{closesAt ? `${urgency === "passed" ? "closed " : ""}${clock.relative(closesAt)}` : clock.when(at)}</span>
      </p>
      <p class="said">{note.text}</p>
      <Sources {...note} clock={clock} />
      {back === "failed" && <p class="refusal">That tap did not go through, so this is back.</p>}
      <Choices choose={choose} refocus={back !== undefined} />
    </article>
  );
}
