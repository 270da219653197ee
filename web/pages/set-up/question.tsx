import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { QuestionEntry } from "../../../src/server/set-up/view.ts";
import { capitalised } from "../../lib/words.ts";

/** Only for Insula's own words, never for what a server said. */
const withLinks = (text: string) =>
  text.split(/(https:\/\/(?!caldav)[^\s,]*[^\s,.])/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <a key={part} href={part} target="_blank" rel="noreferrer">
        {part}
      </a>
    ),
  );

interface Props {
  asked: QuestionEntry;
  value: string;
  type(value: string): void;
  choose(value: string): void;
}

function Typed({ asked: { kind, message, about, problem }, value, type }: Props) {
  const id = useId();
  return (
    <>
      <label for={id}>{message}</label>
      {about && (
        <p class="aside" id={`${id}-about`}>
          {withLinks(about)}
        </p>
      )}
      <input
        id={id}
        {...(kind === "secret" ? { type: "password" as const } : { type: "text" as const })}
        value={value}
        aria-describedby={about && `${id}-about`}
        aria-invalid={problem !== undefined}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        onInput={(event) => type(event.currentTarget.value)}
      />
    </>
  );
}

function One({ asked: { message, choices = [], isOpen }, value, choose }: Props) {
  const id = useId();
  if (!isOpen)
    return (
      <>
        <label for={id}>{message}</label>
        <select id={id} value={value} onChange={(event) => choose(event.currentTarget.value)}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      </>
    );
  return (
    <fieldset>
      <legend>{message}</legend>
      <div class={choices.some(({ hint }) => hint) ? "options" : "actions"}>
        {choices.map(({ value, label, hint }) => (
          <button
            key={value}
            type="button"
            class={choices.length === 1 ? "strong" : undefined}
            onClick={() => choose(value)}
          >
            <span>{label}</span> {hint && <span class="aside">{capitalised(hint)}</span>}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function Some({ asked: { message, choices = [] }, value, type }: Props) {
  const picked = value.split("\n");
  const toggle = (name: string) =>
    type((picked.includes(name) ? picked.filter((one) => one !== name) : [...picked, name]).join("\n"));
  return (
    <fieldset>
      <legend>{message}</legend>
      <div class="some">
        {choices.map(({ value, label }) => (
          <label class="choice" key={value}>
            <input type="checkbox" checked={picked.includes(value)} onChange={() => toggle(value)} /> {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

const SHAPES = { text: Typed, secret: Typed, one: One, some: Some };

export function Question(props: Props) {
  const { kind, isOpen, problem } = props.asked;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A held Enter must not choose for the owner.
    const first = kind === "one" ? box.current : box.current?.querySelector("input");
    if (isOpen) first?.focus({ preventScroll: kind === "one" });
  }, [isOpen, problem]);
  const Shape = SHAPES[kind];
  return (
    <div class="question" ref={box} tabIndex={-1}>
      <Shape {...props} />
      {problem && (
        <p class="refusal" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
