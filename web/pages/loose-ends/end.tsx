import { useState } from "preact/hooks";
import type { LooseEnd } from "../../../src/mind/loose-ends/list.ts";
import type { Note } from "../../../src/server/routes/today.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { tapNotice } from "../../lib/tap.ts";
import { Form, useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";
import { type Choose, ReceiptLine, Snoozes, useReceipt } from "../../parts/receipt.tsx";
import { Source } from "../today/sources.tsx";
import { Draft } from "./draft.tsx";
import { Gist } from "./gist.tsx";

const SNOOZES = { "An hour": 60, "A day": 1440, "A week": 10_080 };

const routeOf = ({ id }: LooseEnd) => path`/api/loose-ends/${id}`;

function Messages({ end }: { end: LooseEnd }) {
  const clock = useClock();
  const sources = useLive<Items<Note["sources"][number]>>(`${routeOf(end)}/sources`)?.items ?? [];
  return (
    <div class="sources">
      {sources.map((source) => (
        <Source key={source.source + source.id} source={source} clock={clock} linked />
      ))}
    </div>
  );
}

function NewDate({ end, changed }: { end: LooseEnd; changed(): void }) {
  const clock = useClock();
  const at = end.closesAt && Date.parse(end.closesAt) - Number(end.allDay);
  async function send(field: (name: string) => string): Promise<void> {
    const body = { date: field("date"), time: field("time") || undefined };
    tapNotice.set({ text: (await call<{ answer: string }>("PATCH", routeOf(end), body)).answer });
  }
  return (
    <Form send={send} sent={changed}>
      <div class="fields">
        <label>
          Day
          <input name="date" type="date" required defaultValue={at ? clock.isoDate(at) : ""} />
        </label>
        <label>
          Time, if it has one
          <input name="time" type="time" defaultValue={at && !end.allDay ? clock.time(at) : ""} />
        </label>
      </div>
      <div class="actions">
        <button type="submit" class="strong">
          Save
        </button>
      </div>
    </Form>
  );
}

function Choices({ end, choose }: { end: LooseEnd; choose: Choose }) {
  const [step, setStep] = useState<"snooze" | "date" | "dated">();
  const opens = (next: typeof step) => ({
    "aria-expanded": step === next,
    onClick: () => setStep(step === next ? undefined : next),
  });
  const dating = useFocused<HTMLButtonElement>(step === "dated");
  return (
    <>
      <div class="actions">
        <button type="button" class="plain" {...opens("snooze")}>
          Snooze
        </button>
        {end.kind !== "secret" && (
          <button type="button" class="plain" ref={dating} {...opens("date")}>
            Change date
          </button>
        )}
        <button type="button" class="plain" onClick={() => choose("wrong_call")}>
          Not a thing
        </button>
      </div>
      {step === "snooze" && <Snoozes lengths={SNOOZES} choose={choose} />}
      {step === "date" && <NewDate end={end} changed={() => setStep("dated")} />}
    </>
  );
}

export function End({ end, linger }: { end: LooseEnd; linger(stays: boolean): void }) {
  const clock = useClock();
  const [isOpen, setOpen] = useState(false);
  const { receipt, back, choose, undo } = useReceipt(routeOf(end), linger);
  const dealt = useFocused<HTMLLIElement>(receipt !== undefined);
  const done = useFocused<HTMLButtonElement>(!receipt && back !== undefined);
  if (receipt)
    return (
      <li class="end dealt" tabIndex={-1} ref={dealt}>
        <p class="struck" dir="auto">
          {end.quote}
        </p>
        <ReceiptLine receipt={receipt} undo={undo} />
      </li>
    );
  return (
    <li class="end">
      <button type="button" class="round" aria-label={`Done: ${end.who}`} ref={done} onClick={() => choose("done")}>
        <Icon name="tick" />
      </button>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <Gist end={end} clock={clock} />
        </summary>
        {isOpen && <Messages end={end} />}
        {isOpen && end.draft && <Draft draft={end.draft} />}
        {isOpen && <Choices end={end} choose={choose} />}
      </details>
    </li>
  );
}
