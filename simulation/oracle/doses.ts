import { DAY, localDay, MINUTE, whenShown } from "./calendar.ts";
import type { View, WordRow } from "./view.ts";

const PROMISE = "a missed dose alerts once";
const LATE_MS = 45 * MINUTE;

export interface CarePlan {
  id: string;
  slots: string[];
}

/** One date's dose at one time of day. A change of zone moves `at`, and neither adds a dose nor drops one. */
interface Dose {
  care: string;
  wall: number;
  at: number;
}

/** The oracle's own list of doses, each struck off when it is logged or told of. */
export class Doses {
  readonly #view: View;
  readonly #all: Dose[];
  #open: Dose[];
  /** The logs that were sent and have not been seen to land. */
  #logs: { care: string; at: number; accepted: boolean }[] = [];

  constructor(view: View, plans: CarePlan[], startAt: number, days: number) {
    this.#view = view;
    const firstDay = localDay(startAt, view.zone) - 2;
    const dawns = Array.from({ length: days + 5 }, (_, day) => (firstDay + day) * DAY);
    this.#all = plans
      .flatMap(({ id, slots }) => slots.map((slot) => ({ care: id, sinceDawn: Date.parse(`1970-01-01T${slot}Z`) })))
      .flatMap(({ care, sinceDawn }) => dawns.map((dawn) => ({ care, wall: dawn + sinceDawn, at: 0 })))
      .sort((a, b) => a.wall - b.wall);
    this.followZone();
    this.#open = this.#all.filter(({ at }) => at >= startAt);
  }

  followZone(): void {
    for (const dose of this.#all) dose.at = whenShown(dose.wall, this.#view.zone);
  }

  nextAt(care: string, after: number): number {
    return this.#all.find((dose) => dose.care === care && dose.at > after)?.at ?? after;
  }

  /** Returns what to call when the daemon has accepted the log. */
  logging(care: string, at: number): () => void {
    const log = { care, at, accepted: false };
    this.#logs.push(log);
    return () => {
      log.accepted = true;
    };
  }

  landed(rowid: unknown): void {
    type Row = { care: string; logged_at: number };
    const [row] = this.#view.rows<Row>("select * from doses where rowid = ?", rowid);
    if (!row) return;
    const log = this.#logs.find(({ care, at }) => care === row.care && at === row.logged_at);
    this.#logs = this.#logs.filter((other) => other !== log);
    // Done on an alert logs a dose too, but one that is struck off already.
    if (!log) return;
    const gap = ({ at }: Dose) => Math.abs(at - log.at);
    const [nearest] = this.#all.filter(({ care }) => care === log.care).sort((a, b) => gap(a) - gap(b));
    this.#open = this.#open.filter((dose) => dose !== nearest);
  }

  /** `steady`: nothing has kept the daemon from being on time. */
  told({ subject, text, via, at: now }: WordRow, steady: boolean): void {
    const care = subject.split(":")[1];
    const count = Number(/(\d+) doses/.exec(text)?.[1] ?? 1);
    const missed = this.#open.filter((dose) => dose.care === care && dose.at + LATE_MS <= now).slice(0, count);
    if (missed.length < count) this.#view.broken(PROMISE, `"${text}" tells of a dose that is logged, told or not due`);
    if (this.#logs.some((log) => log.accepted && log.care === care && log.at <= now))
      this.#view.broken(PROMISE, `"${text}" was said with a log still unread`);
    if (steady && via !== "push") this.#view.broken(PROMISE, `"${text}" was on time, and is only a note`);
    this.#open = this.#open.filter((dose) => !missed.includes(dose));
  }

  checkNoneIsOverdue(): void {
    const [first] = this.#open;
    if (first && first.at + LATE_MS + MINUTE < this.#view.now())
      this.#view.broken(PROMISE, `nothing was said of ${first.care} at ${new Date(first.at).toISOString()}`);
  }

  checkEveryLogLanded(): void {
    const lost = this.#logs.find(({ accepted }) => accepted);
    if (lost) this.#view.broken("nothing accepted is lost", `a logged dose of ${lost.care} is not in the store`);
  }
}
