import { useState } from "preact/hooks";
import { andTimeLeft } from "../../../src/events/time-in-words.ts";
import type { Sources } from "../../../src/server/routes/sources.ts";
import type { AppStep, OfferedStep } from "../../../src/server/set-up/view.ts";
import { call, path } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import type { TimeFormats } from "../../lib/time.ts";
import { counted } from "../../lib/words.ts";
import { Twice } from "../../parts/forms.tsx";
import { Nothing, Section } from "../../parts/page.tsx";
import type { Task } from "../set-up/run.ts";
import { Output, type OutputEntry, Step } from "../set-up/step.tsx";
import { WebPush } from "./notifications.tsx";

type Connection = OfferedStep["connections"][number];

const ADDS: Record<Connection["kind"], Partial<Record<AppStep, string>>> = {
  source: {
    mail: "Add a mailbox",
    calendar: "Add a calendar",
    messages: "Add Messages",
    beeper: "Add Beeper",
    "watch-folder": "Watch a folder",
    contacts: "Add contacts",
  },
  channel: { channel: "Choose a channel" },
  model: { model: "Add a model" },
};

function healthOf({ heardAt, failures, detail, sync }: Sources["items"][number], clock: TimeFormats): string {
  // The page may have read the time just before the poll.
  const heard = heardAt
    ? `Last heard ${clock.relative(Math.min(Date.parse(heardAt), clock.nowAt - 1))}.`
    : "Not heard from yet.";
  if (failures > 0) return `Failed ${counted(failures, "time")} in a row: ${detail}. ${heard}`;
  return sync
    ? `Catching up: ${sync.taken.toLocaleString("en")} in, ${sync.remaining.toLocaleString("en")} to go${andTimeLeft(sync.secondsLeft)}.`
    : heard;
}

/** The daemon does one step at a time, so one is open on the page: below a connection, or below a section's buttons. */
function useOneStep() {
  const [open, setOpen] = useState<{ at: string; task: Task; count: number; found?: OutputEntry[] }>();
  const close = () => setOpen(undefined);
  return {
    close,
    opener: (at: string, task: Task, label: string, look?: string) => (
      <button
        key={label}
        type="button"
        class={look}
        onClick={() => setOpen({ at, task, count: (open?.count ?? 0) + 1 })}
      >
        {label}
      </button>
    ),
    below: (at: string) =>
      open?.at === at &&
      (open.found ? (
        <div class="found" role="status">
          {open.found.map((line, index) => (
            <Output key={index} line={line} />
          ))}
        </div>
      ) : (
        <Step
          key={open.count}
          {...open.task}
          done={(found) => setOpen((now) => (now === open ? { ...open, found } : now))}
        >
          <button type="button" class="plain" onClick={close}>
            Cancel
          </button>
        </Step>
      )),
  };
}

const NOTHING_OFFERED: OfferedStep = { connections: [], steps: [], sourcesWait: false };

export function Connections({ sources, offered = NOTHING_OFFERED }: { sources: Sources; offered?: OfferedStep }) {
  const clock = useClock();
  const { opener, below, close } = useOneStep();
  const { connections, steps, sourcesWait } = offered;

  /** A row goes by its place, which outlasts a change of its address. */
  function row(at: string, name: string, about?: string, connection?: Connection) {
    const health = sources.items.find((source) => source.name === name);
    const isFailing = health !== undefined && health.failures > 0;
    const { id = "", step } = connection ?? {};
    return (
      <li key={at} class={isFailing ? "connection source failing" : "connection source"}>
        <div class="kept">
          <div>
            <p class="prose">{name}</p>
            <p class="aside">
              {health ? healthOf(health, clock) : about} {step === null && "It is set where Insula was started."}
            </p>
          </div>
          {connection && (
            <div class="actions">
              {opener(at, { step: "test", connection: id }, "Test", "plain")}
              {step === "mail" && opener(at, { step: "folders", connection: id }, "Folders", "plain")}
              {step && opener(at, { step, connection: id }, isFailing ? "Mend" : "Change", "plain")}
              {step && (
                <Twice does={() => call("DELETE", path`/api/set-up/connections/${id}`).then(close)}>Remove</Twice>
              )}
            </div>
          )}
        </div>
        {below(at)}
      </li>
    );
  }

  const ofKind = (kind: Connection["kind"]) => connections.filter((one) => one.kind === kind);
  const rows = (kind: Connection["kind"]) =>
    ofKind(kind).map((one, index) => row(`${kind} ${index}`, one.name, one.about, one));
  function adding(kind: Connection["kind"]) {
    const isTaken = (step: AppStep) =>
      !["mail", "calendar", "channel"].includes(step) && connections.some((one) => one.step === step);
    const free = steps.filter((step) => ADDS[kind][step] && !isTaken(step));
    return (
      <>
        {free.length > 0 && (
          <div class="actions">{free.map((step) => opener(kind, { step }, ADDS[kind][step] ?? ""))}</div>
        )}
        {below(kind)}
      </>
    );
  }

  // Sensors are polled too, and may run commands, so they are only shown.
  const others = sources.items.filter(({ name }) => !connections.some((one) => one.name === name));
  return (
    <>
      <Section title="Sources" about="Where I listen.">
        {sourcesWait && <p class="saying warn">I will start listening once you choose Shadow or Notice, above.</p>}
        <ul class="list">
          {rows("source")}
          {others.map(({ name }) => row(name, name))}
        </ul>
        {sources.backlog > 0 && (
          <p class="aside">
            Still to be looked through: {counted(sources.backlog, "message")}
            {andTimeLeft(sources.backlogSecondsLeft)}.
          </p>
        )}
        {ofKind("source").length + others.length === 0 && <Nothing>None is set.</Nothing>}
        {adding("source")}
        <p class="aside">
          {steps.length > 0 && (
            <>
              <a href="#/set-up">Go through set-up</a> ·{" "}
            </>
          )}
          <a href="#/replay">Replay an export</a>
        </p>
      </Section>
      <Section title="Notifications" about="Only for what cannot wait.">
        <WebPush />
        <ul class="list">{rows("channel")}</ul>
        {adding("channel")}
      </Section>
      {(steps.includes("model") || ofKind("model").length > 0) && (
        <Section title="Model" about="Talking needs one. Noticing does not.">
          <ul class="list">{rows("model")}</ul>
          {adding("model")}
        </Section>
      )}
    </>
  );
}
