import { useEffect, useState } from "preact/hooks";
import type { Choice } from "../../src/door/phone.ts";
import { call } from "../lib/api.ts";
import { tap } from "../lib/tap.ts";
import { Icon } from "./icons.tsx";

const RECEIPT_STAYS_MS = 45_000;
const AT_ONCE: Record<Choice, string> = { done: "Done.", snooze: "Snoozed.", wrong_call: "Noted as a wrong call." };

export interface Receipt {
  text: string;
  /** The choice that the daemon has taken, and that can be undone. */
  of?: Choice;
}

export type Choose = (choice: Choice, minutes?: number) => Promise<void>;

/** Choices on the note or loose end at `route`. It is told to `linger`, and so keep its place, while its receipt shows. */
export function useReceipt(route: string, linger: (stays: boolean) => void) {
  const [receipt, say] = useState<Receipt>();
  const [back, setBack] = useState<"failed" | "undone">();
  function end(why?: typeof back): void {
    setBack(why);
    say(undefined);
    linger(false);
  }
  useEffect(() => {
    const timer = receipt && setTimeout(end, RECEIPT_STAYS_MS);
    return () => clearTimeout(timer);
  }, [receipt]);

  const send = (body: object) => tap(() => call<{ answer: string }>("POST", route, body));
  const choose: Choose = async (choice, minutes) => {
    linger(true);
    say({ text: AT_ONCE[choice] });
    const made = await send({ choice, minutes });
    if (made) say({ text: made.answer, of: choice });
    else end("failed");
  };
  async function undo(): Promise<void> {
    if (await send({ choice: "undo" })) end("undone");
  }
  return { receipt, say, back, choose, undo };
}

export const ReceiptLine = ({ receipt, undo }: { receipt: Receipt; undo(): void }) => (
  <div class="receipt">
    <p role="status">
      <Icon name="tick" /> {receipt.text}
    </p>
    {receipt.of && (
      <button type="button" class="plain" onClick={undo}>
        Undo
      </button>
    )}
  </div>
);

export const Snoozes = ({ lengths, choose }: { lengths: Record<string, number>; choose: Choose }) => (
  <div class="actions">
    {Object.entries(lengths).map(([label, minutes]) => (
      <button key={label} type="button" onClick={() => choose("snooze", minutes)}>
        {label}
      </button>
    ))}
  </div>
);
