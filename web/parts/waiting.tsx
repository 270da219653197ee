import { useEffect, useState } from "preact/hooks";
import { Mark } from "./mark.tsx";

const SLOW_AFTER_MS = 1000;

/** True once a wait has gone on long enough to be worth a word. */
export function useSlow(waiting = true): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = waiting ? setTimeout(() => setSlow(true), SLOW_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);
  return slow;
}

/** Stands in for a whole page until the daemon has first answered. */
export function Waiting({ problem }: { problem?: string }) {
  if (!useSlow() && !problem) return null;
  return (
    <main class="threshold">
      <Mark size="large" presence="away" />
      <h1>Insula</h1>
      <p class="lead" role="status">
        {problem ? `${problem} Trying again…` : "Waiting for Insula…"}
      </p>
    </main>
  );
}
