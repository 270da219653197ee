import { useEffect, useState } from "preact/hooks";
import type { Choice } from "../../../src/door/phone.ts";
import type { Standing } from "../../../src/mind/today/instructions.ts";
import type { Note as Shown } from "../../../src/server/routes/today.ts";
import { call, path } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";
import { Sources } from "./sources.tsx";

const RECEIPT_STAYS_MS = 45_000;
const SNOOZES = { "An hour": 60, "Four hours": 240, "A day": 1440 };
const AT_ONCE: Record<Choice, string> = { done: "Done.", snooze: "Snoozed.", wrong_call: "Noted as a wrong call." };
const ORIGINS: Record<string, string> = { agent: "your agent", health: "my own health", ping: "a mention" };

interface Receipt {
  text: string;
  /** It was a wrong call, and its sender or chat may be left alone. */
  offers?: boolean;
}

function Dealt({ note, receipt, say }: { note: Shown; receipt: Receipt; say(receipt: Receipt): void }) {
  const messages = note.sources.filter(({ from }) => from !== null);
  const sender = messages.find(({ from }) => from !== "you")?.from;
  const chat = messages.find(({ source }) => source !== "mail")?.title;
  async function leave(what: "sender" | "chat"): Promise<void> {
    const made = await tap(() => call<Standing>("POST", path`/api/today/${note.id}/leave-alone`, { what }));
    if (made) say({ text: made.understood });
  }
  return (
    <article class="note dealt" tabIndex={-1} ref={useFocused<HTMLElement>()}>
      <p class="struck">{note.text}</p>
      <p class="receipt" role="status">
        <Icon name="tick" /> {receipt.text}
      </p>
      {receipt.offers && (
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

function Choices({ choose, refocus }: { choose(choice: Choice, minutes?: number): void; refocus: boolean }) {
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
      {snoozing && (
        <div class="actions">
          {Object.entries(SNOOZES).map(([label, minutes]) => (
            <button key={label} type="button" onClick={() => choose("snooze", minutes)}>
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function Note({ note, linger }: { note: Shown; linger(stays: boolean): void }) {
  const clock = useClock();
  const [receipt, setReceipt] = useState<Receipt>();
  const [undone, setUndone] = useState(false);
  function end(): void {
    setReceipt(undefined);
    linger(false);
  }
  useEffect(() => {
    if (!receipt) return;
    const timer = setTimeout(end, RECEIPT_STAYS_MS);
    return () => clearTimeout(timer);
  }, [receipt]);

  async function choose(choice: Choice, minutes?: number): Promise<void> {
    linger(true);
    setReceipt({ text: AT_ONCE[choice] });
    const made = await tap(() => call<{ answer: string }>("POST", path`/api/today/${note.id}`, { choice, minutes }));
    setUndone(!made);
    if (made) setReceipt({ text: made.answer, offers: choice === "wrong_call" });
    else end();
  }

  if (receipt) return <Dealt note={note} receipt={receipt} say={setReceipt} />;
  const { kind, origin, closesAt, urgency, at } = note;
  return (
    <article class={`note ${urgency}`}>
      <p class="label">
        <b>{kind ?? ORIGINS[origin] ?? origin}</b>
        <span>{closesAt ? `${urgency === "passed" ? "closed " : ""}${clock.relative(closesAt)}` : clock.when(at)}</span>
      </p>
      <p class="said">{note.text}</p>
      <Sources {...note} clock={clock} />
      {undone && <p class="refusal">That tap did not go through, so this is back.</p>}
      <Choices choose={choose} refocus={undone} />
    </article>
  );
}
