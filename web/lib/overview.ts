import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Overview } from "../../src/server/web/overview.ts";
import { clockIn } from "./time.ts";

export const OverviewContext = createContext<Overview | undefined>(undefined);

export function useOverview(): Overview {
  const overview = useContext(OverviewContext);
  if (!overview) throw new Error("A page was drawn outside the shell.");
  return overview;
}

/** The daemon's time in the owner's zone, whatever this device thinks of either. */
export function useClock() {
  const { now, timeZone } = useOverview();
  return clockIn(timeZone, now);
}
