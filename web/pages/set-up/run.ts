import { useEffect, useRef, useState } from "preact/hooks";
import type { AppStep, Run } from "../../../src/server/set-up/view.ts";
import { call, messageOf, path, Refused } from "../../lib/api.ts";

const LOOK_AGAIN_MS = 300;

export type FormValues = Record<string, string>;

export interface Task {
  step: AppStep | "test";
  connection?: string;
}

const at = ({ id }: Run) => path`/api/set-up/runs/${id}`;
const NOT_BEGUN: Run = { id: "", state: "working", says: "", lines: [], known: {} };

/** A step that the daemon does. Whatever goes wrong, its questions stay, so that it can be begun again. */
export function useRun({ step, connection }: Task) {
  const [run, setRun] = useState(NOT_BEGUN);
  const [busy, setBusy] = useState(false);
  const latest = useRef({ turn: 0, run, isLeft: false }).current;
  const leave = (left: Run) => left.id && call("DELETE", at(left)).catch(() => {});

  async function show(answer: Promise<Run>): Promise<void> {
    const turn = ++latest.turn;
    setBusy(true);
    const next = await answer.catch((error): Run => ({ ...latest.run, state: "failed", says: messageOf(error) }));
    if (latest.isLeft) void leave(next);
    if (latest.isLeft || turn !== latest.turn) return;
    latest.run = next;
    setRun(next);
    setBusy(false);
  }

  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const begin = (answers: FormValues) => call<Run>("POST", "/api/set-up/runs", { step, connection, answers, timeZone });

  useEffect(() => {
    void show(begin({}));
    return () => {
      latest.isLeft = true;
      void leave(latest.run);
    };
  }, []);

  useEffect(() => {
    if (run.state !== "working" || !run.id) return;
    const timer = setTimeout(() => show(call("GET", at(run))), LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [run]);

  return {
    run,
    busy: busy || run.state === "working",
    beginAgain: (answers: FormValues) => show(begin(answers)),
    /** `all` is for a daemon that has forgotten the step. */
    answer: (answer: string, all: FormValues) =>
      show(
        call<Run>("POST", at(run), { answer }).catch((error) =>
          error instanceof Refused && error.code === "not_found" ? begin(all) : Promise.reject(error),
        ),
      ),
  };
}
