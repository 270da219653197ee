import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { QuestionEntry, TranscriptEntry } from "../../../src/server/set-up/view.ts";
import { refresh } from "../../lib/live.ts";
import { QrCode } from "../../parts/qr-code.tsx";
import { Outcome, spokenIn } from "../welcome/outcome.tsx";
import { Question } from "./question.tsx";
import { type FormValues, type Task, useRun } from "./run.ts";

export type OutputEntry = Exclude<TranscriptEntry, QuestionEntry>;

const isAsked = (line: TranscriptEntry): line is QuestionEntry => "message" in line;

export function Output({ line }: { line: OutputEntry }) {
  if (line.kind === "replay")
    return (
      <div class="replayed">
        <h2>{spokenIn(line.replayed)}</h2>
        <Outcome replayed={line.replayed} />
      </div>
    );
  if (line.kind !== "code") return <p class={`saying ${line.kind}`}>{line.text}</p>;
  return (
    <div class="code">
      {line.toType && <b>{line.toType}</b>}
      <QrCode text={line.text} />
      <a href={line.text} target="_blank" rel="noreferrer">
        {line.text}
      </a>
    </div>
  );
}

interface Props extends Task {
  /** It is given what the step found. */
  done(found: OutputEntry[]): void;
  /** The way out. */
  children?: ComponentChildren;
}

/** A form that grows by a question at a time. A change to an earlier answer does the step again with all of them. */
export function Step({ done, children, ...task }: Props) {
  const { run, busy, beginAgain, answer } = useRun(task);
  const [typed, setTyped] = useState<FormValues>({});
  const sent = useRef<FormValues>({});
  const questions = run.lines.filter(isAsked).filter(({ flag }) => flag);
  const open = run.state === "asking" ? run.lines.filter(isAsked).find(({ isOpen }) => isOpen) : undefined;

  useEffect(() => {
    if (run.state !== "done") return;
    const found = run.lines.filter((line): line is OutputEntry => line.kind === "good" || line.kind === "warn");
    void refresh().then(() => done(found));
  }, [run.state]);

  const foot = useRef<HTMLDivElement>(null);
  const hasGrown = run.state === "failed" || questions.some(({ isOpen }) => !isOpen);
  useEffect(() => {
    const replayed = foot.current?.parentElement?.querySelector(".replayed");
    if (replayed && run.state !== "failed") replayed.scrollIntoView();
    else if (hasGrown) foot.current?.scrollIntoView({ block: "nearest" });
  }, [run.lines.length, run.state === "failed"]);

  const shownFor = ({ flag = "", otherwise = "" }: QuestionEntry) => typed[flag] ?? run.known[flag] ?? otherwise;

  /** What follows a choice depends on it, so the answers end there. */
  function send(asked?: QuestionEntry, chosen?: string): void {
    if (busy) return;
    const before = asked?.flag ? questions.slice(0, questions.indexOf(asked)) : questions;
    const answered = before.filter(({ isOpen, kind }) => !isOpen || kind !== "one");
    const all: FormValues = Object.fromEntries(answered.map((one) => [one.flag, shownFor(one)]));
    const isEdited = Object.entries(all).some(([flag, value]) => value !== (sent.current[flag] ?? run.known[flag]));
    const value = chosen ?? (asked ? shownFor(asked) : "");
    if (asked?.flag) all[asked.flag] = value;
    sent.current = all;
    setTyped({ ...typed, ...all });
    void (asked && asked === open && !isEdited ? answer(value, all) : beginAgain(all));
  }

  const submits = run.state === "failed" || (open && open.kind !== "one");
  return (
    <form
      class="form step"
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        if (submits) send(open);
      }}
    >
      {run.lines.map((line, index) =>
        isAsked(line) ? (
          (line.flag || line === open) && (
            <Question
              key={line.flag ?? line.message}
              asked={line}
              value={shownFor(line)}
              type={(value) => setTyped({ ...typed, [line.flag ?? ""]: value })}
              choose={(value) => send(line, value)}
            />
          )
        ) : (
          <Output key={index} line={line} />
        ),
      )}
      <p class="aside doing" role="status">
        {run.state === "working" && run.says && `${run.says}…`}
      </p>
      {run.state === "failed" && (
        <p class="refusal" role="alert">
          {run.says}
        </p>
      )}
      <div class="actions" ref={foot}>
        {submits && (
          <button type="submit" class="strong">
            {open ? "Continue" : "Try again"}
          </button>
        )}
        {children}
      </div>
    </form>
  );
}
