import { useState } from "preact/hooks";
import type { Dose } from "../../../src/mind/care/doses.ts";
import { useHoped } from "../../lib/tap.ts";
import { type Clock, HOUR } from "../../lib/time.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";

// Further ahead than this, a tap is far more likely a slip than a dose given early.
const LOGGED_EARLY_MS = 2 * HOUR;

interface DosesProps {
  doses: Dose[];
  clock: Clock;
  log(care: string, how: { at: string; skipped?: boolean }): Promise<unknown>;
}

export const isOwed = ({ state, watched }: Dose): boolean => watched && (state === "due" || state === "late");

function inWords({ state, at, loggedAt, watched }: Dose, clock: Clock): string {
  if (state === "logged") return loggedAt ? `Given at ${clock.time(loggedAt)}` : "Given";
  if (!watched && state !== "skipped") return "Not logged. Its time had passed when it was added.";
  if (state === "late") return `Late: due ${clock.isToday(at) ? clock.relative(at) : clock.date(at)}`;
  return state === "upcoming" ? `Due ${clock.relative(at)}` : state === "due" ? "Due now" : "Skipped";
}

function Row({ dose, clock, log }: Omit<DosesProps, "doses"> & { dose: Dose }) {
  const [state, hope] = useHoped(dose.state);
  const [tapped, setTapped] = useState(false);
  const settled = state === "logged" || state === "skipped";
  const slot = clock.time(dose.at);
  function settle(skipped: boolean): void {
    setTapped(true);
    void hope(skipped ? "skipped" : "logged", () => log(dose.care, { at: dose.at, skipped }));
  }
  return (
    <li
      class={`dose ${dose.watched || settled ? state : "upcoming"}`}
      tabIndex={-1}
      ref={useFocused<HTMLLIElement>(tapped && settled)}
    >
      <time dateTime={dose.at}>{slot}</time>
      <p>
        <b>{dose.title}</b> <span>{inWords({ ...dose, state }, clock)}</span>
      </p>
      {state === "logged" && <Icon name="tick" />}
      {state !== "logged" && Date.parse(dose.at) - clock.nowAt < LOGGED_EARLY_MS && (
        <div class="actions">
          {!settled && (
            <button type="button" class="plain" aria-label={`Skip ${dose.title}, ${slot}`} onClick={() => settle(true)}>
              Skip
            </button>
          )}
          <button
            type="button"
            class={isOwed({ ...dose, state }) ? "strong" : undefined}
            aria-label={`Given: ${dose.title}, ${slot}`}
            onClick={() => settle(false)}
          >
            Given
          </button>
        </div>
      )}
    </li>
  );
}

export const Doses = ({ doses, ...rest }: DosesProps) => (
  <ul class="doses">
    {doses.map((dose) => (
      <Row key={dose.care + dose.at} dose={dose} {...rest} />
    ))}
  </ul>
);
