import { listenerRows, resetListener } from "../../store/heard/listeners.ts";
import type { ListenerInfo } from "../edges/listener.ts";
import type { StateContext } from "../moment.ts";
import { dropRemovedCalendars, isStaleCalendar } from "./calendars.ts";

/** A listener of the settings, with its row. */
export interface ListenerWithRow {
  listener: ListenerInfo;
  row: Awaited<ReturnType<typeof listenerRows>>[number];
}

/**
 * Makes the listeners' rows agree with the settings. A step does this first, so that the entries of a calendar that
 * has gone are cancelled before anything is told of them.
 */
export async function reconcileListeners({
  mind: { listeners },
  store,
  now,
}: StateContext): Promise<ListenerWithRow[]> {
  if (!listeners) return [];
  let rows = await listenerRows(store);
  // Only a calendar's cursor says which entries were its own, so this comes before its row is given to another.
  if (rows.some((row) => isStaleCalendar(row, listeners))) {
    await dropRemovedCalendars(store, listeners, now);
    rows = await listenerRows(store);
  }
  const listening: ListenerWithRow[] = [];
  for (const listener of listeners) {
    const { name, fingerprint } = listener;
    const row = rows.find((one) => one.name === name);
    const isKnown = row?.fingerprint === fingerprint;
    listening.push({
      listener,
      row: isKnown ? row : await resetListener(store, name, fingerprint, (row?.polls ?? 0) + 1),
    });
  }
  return listening;
}
