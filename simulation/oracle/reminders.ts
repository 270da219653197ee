import { DAY, localDay, MINUTE, SECOND, whenShown } from "./calendar.ts";
import type { View, WordRow } from "./view.ts";

const PROMISE = "a reminder comes once";

interface Reminder {
  about: string;
  /** When it next falls. A repeat goes by the wall clock, in whatever zone the owner is by then. */
  nextAt(): number;
  /** Strikes off its next time. */
  strike(): void;
}

/** The oracle's own list of reminders. */
export class Reminders {
  readonly #view: View;
  readonly #standing = new Set<Reminder>();
  readonly #told = new Set<string | null>();

  constructor(view: View) {
    this.#view = view;
  }

  #add(reminder: Reminder): () => void {
    this.#standing.add(reminder);
    return () => void this.#standing.delete(reminder);
  }

  /** This and `everyDay` return what to call when the reminder has been removed. */
  once(about: string, at: number): () => void {
    const removed = this.#add({ about, nextAt: () => at - (at % SECOND), strike: () => removed() });
    return removed;
  }

  everyDay(about: string, time: string, givenAt: number): () => void {
    let wall = localDay(givenAt, this.#view.zone) * DAY + Date.parse(`1970-01-01T${time}Z`);
    let [zone, at] = ["", 0];
    const nextAt = () => {
      if (zone !== this.#view.zone) [zone, at] = [this.#view.zone, whenShown(wall, this.#view.zone)];
      return at;
    };
    const strike = () => {
      [wall, zone] = [wall + DAY, ""];
    };
    if (nextAt() <= givenAt) strike();
    return this.#add({ about, nextAt, strike });
  }

  /** A second word on one time is a snooze's, which `Words` judges. `steady`: nothing has kept the daemon late. */
  said({ noticing, text, via, at: now }: WordRow, steady: boolean): void {
    if (this.#told.has(noticing)) return;
    this.#told.add(noticing);
    const reminder = [...this.#standing].find(({ about }) => text.includes(about));
    if (!reminder || reminder.nextAt() > now)
      this.#view.broken(PROMISE, `"${text}" is told already, removed or not due`);
    else if (steady && via !== "push") this.#view.broken(PROMISE, `"${text}" was on time, and is only a note`);
    // After downtime the latest stands for them all.
    while (reminder && this.#standing.has(reminder) && reminder.nextAt() <= now) reminder.strike();
  }

  checkNoneIsOverdue(): void {
    for (const { about, nextAt } of this.#standing)
      if (nextAt() + MINUTE < this.#view.now())
        this.#view.broken(PROMISE, `nothing was said of "${about}" at ${new Date(nextAt()).toISOString()}`);
  }
}
