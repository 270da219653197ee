import { useRef } from "preact/hooks";
import type { Dose } from "../../../src/mind/care/doses.ts";
import { tap, useHoped } from "../../lib/tap.ts";
import { HOUR, type TimeFormats } from "../../lib/time.ts";
import { Icon } from "../../parts/icons.tsx";

// Further ahead than this, a tap is far more likely a slip than a dose given early.
const LOGGED_EARLY_MS = 2 * HOUR;

interface DosesProps {
  doses: Dose[];
  clock: TimeFormats;
  /** Posts to a care item's doses, or to `more` beneath them. */
  log(care: string, how: object, more?: string): Promise<unknown>;
}

export const isOwed = ({ state, watched }: Dose): boolean => watched && (state === "due" || state === "late");

function inWords({ state, at, loggedAt, watched }: Dose, clock: TimeFormats): string {
  if (state === "logged") return loggedAt ? `Given at ${clock.time(loggedAt)}` : "Given";
  if (!watched && state !== "skipped") return "Not logged. Its time had passed when it was added.";
  if (state === "late") return `Late: due ${clock.isToday(at) ? clock.relative(at) : clock.date(at)}`;
  return state === "upcoming" ? `Due ${clock.relative(at)}` : state === "due" ? "Due now" : "Skipped";
}

function Row({ dose, clock, log }: Omit<DosesProps, "doses"> & { dose: Dose }) {
  const [state, hope] = useHoped(dose.state);
  // The button that is pressed goes, so the row keeps the focus.
  const row = useRef<HTMLLIElement>(null);
  const settled = state === "logged" || state === "skipped";
  const slot = clock.time(dose.at);
  function settle(skipped: boolean): void {
    row.current?.focus({ preventScroll: true });
    void hope(skipped ? "skipped" : "logged", () => log(dose.care, { at: dose.at, skipped }));
  }
  function undo(): void {
    row.current?.focus({ preventScroll: true });
    void tap(() => log(dose.care, { at: dose.at, was: dose.state }, "/undo"));
  }
  return (
    <li class={`dose ${dose.watched || settled ? state : "upcoming"}`} tabIndex={-1} ref={row}>
      <time dateTime={dose.at}>{slot}</time>
      <p>
        <b>{dose.title}</b> <span>{inWords({ ...dose, state }, clock)}</span>
      </p>
      {settled && state === dose.state && (
        <button type="button" class="plain" aria-label={`Undo: ${dose.title}, ${slot}`} onClick={undo}>
          Undo
        </button>
      )}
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
