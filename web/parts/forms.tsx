import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failureOf, messageOf, Refused, Unreachable } from "../lib/api.ts";
import { awaiting, refresh } from "../lib/live.ts";
import { tap } from "../lib/tap.ts";

const ASKS_FOR_MS = 6000;

/** Takes the focus as it appears, for what replaces the control that had it. */
export function useFocused<Element extends HTMLElement>(wanted = true) {
  const ref = useRef<Element>(null);
  useLayoutEffect(() => {
    if (wanted) ref.current?.focus({ preventScroll: true });
  }, [wanted]);
  return ref;
}

interface FormProps {
  class?: string;
  send(field: (name: string) => string): Promise<unknown>;
  sent?(): void;
  children: ComponentChildren;
}

/** A wrong field goes by its label, and takes the focus. An input is named as the API names its field. */
function refusalIn(form: HTMLFormElement, error: unknown): string {
  if (error instanceof Unreachable) return failureOf(error);
  const [wrong] = error instanceof Refused ? error.fields : [];
  if (!wrong) return messageOf(error);
  const input = form.elements.namedItem(wrong.field.replace(/\..*/, "")) as HTMLInputElement | null;
  input?.focus();
  return `${input?.ariaLabel ?? input?.labels?.[0]?.textContent.trim() ?? "That"} ${wrong.problem}.`;
}

/** What was typed stays until the daemon has taken it, and a refusal is shown beside it. */
export function Form({ class: look = "", send, sent, children }: FormProps) {
  const [refusal, setRefusal] = useState<string>();
  const [busy, setBusy] = useState(false);
  async function submit(form: HTMLFormElement): Promise<void> {
    const data = new FormData(form);
    setBusy(true);
    setRefusal(undefined);
    try {
      await awaiting(send((name) => String(data.get(name) ?? "").trim()));
      await refresh();
      form.reset();
      sent?.();
    } catch (error) {
      setRefusal(refusalIn(form, error));
    }
    setBusy(false);
  }
  return (
    <form
      class={`form ${look}`}
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit(event.currentTarget);
      }}
    >
      {children}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}

export function AddLine({ label, hint, add }: { label: string; hint: string; add(text: string): Promise<unknown> }) {
  return (
    <Form class="line" send={(field) => add(field("text"))}>
      <input name="text" aria-label={label} placeholder={hint} required autocomplete="off" />
      <button type="submit">Add</button>
    </Form>
  );
}

/** For what cannot be undone: the first tap only asks. */
export function Twice({ children, does }: { children: string; does(): Promise<unknown> }) {
  const [asking, setAsking] = useState(false);
  useEffect(() => {
    const timer = asking ? setTimeout(() => setAsking(false), ASKS_FOR_MS) : undefined;
    return () => clearTimeout(timer);
  }, [asking]);
  return (
    <button
      type="button"
      class={asking ? "plain warning" : "plain"}
      onClick={() => {
        setAsking(!asking);
        if (asking) void tap(does);
      }}
    >
      {asking ? `${children}? Tap again` : children}
    </button>
  );
}

interface ChangeableProps extends Pick<FormProps, "send"> {
  fields: ComponentChildren;
  /** Other things to do with it, beside Change. */
  actions?: ComponentChildren;
  verb?: string;
  children: ComponentChildren;
}

/** Something to read, which gives way to its form on a tap. */
export function Changeable({ fields, send, actions, verb = "Change", children }: ChangeableProps) {
  const [stage, setStage] = useState<"unchanged" | "changing" | "back">("unchanged");
  const opener = useFocused<HTMLButtonElement>(stage === "back");
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (stage === "changing") box.current?.querySelector<HTMLElement>("input, textarea")?.focus();
  }, [stage]);
  return (
    <div ref={box}>
      {stage === "changing" ? (
        <Form send={send} sent={() => setStage("back")}>
          {fields}
          <div class="actions">
            <button type="submit" class="strong">
              Save
            </button>
            <button type="button" class="plain" onClick={() => setStage("back")}>
              Cancel
            </button>
          </div>
        </Form>
      ) : (
        <div class="kept">
          <div>{children}</div>
          <div class="actions">
            <button type="button" class="plain" ref={opener} onClick={() => setStage("changing")}>
              {verb}
            </button>
            {actions}
          </div>
        </div>
      )}
    </div>
  );
}
