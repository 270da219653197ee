import { isDeepStrictEqual } from "node:util";
import { noticingWithId, type View, type WordRow } from "./view.ts";

const PROMISE = "a choice holds until it is undone";

type Choice = "done" | "snooze" | "wrong_call" | "date";

/** All that a choice may change, by name. */
type Marks = Record<string, unknown>;

/** What the owner has chosen on one noticing, or on a word that is about none. */
interface Standing {
  isDone?: boolean;
  snoozedUntil?: number;
  ownDate?: number;
}

interface Made {
  before: Marks;
  after: Marks;
  stood: Standing;
}

/** The owner's choices, and how things stood before the last on each matter. */
export class Choices {
  readonly #view: View;
  readonly #standing = new Map<string, Standing>();
  readonly #last = new Map<string, Made>();

  constructor(view: View) {
    this.#view = view;
  }

  /** What the owner may choose on. Their reminders are left to their buttons. */
  looseEnds(citing?: string): string[] {
    const open = this.#view.rows<{ id: string }>(
      `select id from noticings where owner = 'me' and open_until > ? and done_at is null and kind != 'secret'
       and id in (select noticing from citations where owner = 'me' and id = coalesce(?, id)) order by id`,
      this.#view.now(),
      citing ?? null,
    );
    return open.map(({ id }) => id);
  }

  #marksOn(id: string): Marks {
    const rows = this.#view.rows<{ name: string; mark: unknown }>(
      `with said as (select * from words where owner = 'me' and @id in (id, noticing)),
       noticed as (select * from noticings where owner = 'me' and id = @id)
       select 'done' as name, done_at as mark from noticed
       union all select 'snooze', snoozed_until from noticed
       union all select 'date', noticing ->> '$.ownDate.at' from noticed
       union all select 'done ' || id, done_at from said
       union all select 'snooze ' || id, snoozed_until from said
       union all select 'verdict ' || id, verdict from journal where owner = 'me' and id in (select entry from said)
       union all select 'lesson ' || id, 1 from lessons
       union all select 'dose at ' || logged_at, 1 from doses
         where 'care:' || care || ':' || slot_at in (select subject from said)`,
      { id },
    );
    return Object.fromEntries(rows.filter(({ mark }) => mark !== null).map(({ name, mark }) => [name, mark]));
  }

  /** Inside the transaction that will make it. One that changes nothing leaves the last to be undone. */
  making(id: string, choice: Choice): void {
    const [before, stood] = [this.#marksOn(id), this.#standing.get(id) ?? {}];
    this.#view.onCommit(() => {
      const after = this.#marksOn(id);
      if (choice === "done" || choice === "wrong_call") this.#standing.set(id, { ...stood, isDone: true });
      else this.#standing.set(id, { ...stood, snoozedUntil: after.snooze as number, ownDate: after.date as number });
      if (!isDeepStrictEqual(before, after)) this.#last.set(id, { before, after, stood });
    });
  }

  /** Inside the transaction that will undo it. False when there is nothing to undo. */
  undoing(id: string): boolean {
    const made = this.#last.get(id);
    if (!made) return false;
    this.#view.onCommit(() => {
      const { before, after, stood } = made;
      const now = this.#marksOn(id);
      this.#view.count("undos");
      this.#last.delete(id);
      this.#standing.set(id, stood);
      for (const name of Object.keys({ ...before, ...after }))
        if (before[name] !== after[name] && now[name] !== before[name])
          this.#view.broken(PROMISE, `after an undo on ${id}, "${name}" is ${now[name]}, and was ${before[name]}`);
    });
    return true;
  }

  noticingChanged(id: string): void {
    const { ownDate } = this.#standing.get(id) ?? {};
    if (ownDate !== undefined && noticingWithId(this.#view, id).ownDate?.at !== ownDate)
      this.#view.broken(PROMISE, `the date that the owner gave to ${id} is gone`);
  }

  /** News opens again what was done. */
  said({ noticing, text, at }: WordRow): void {
    const { isDone, snoozedUntil = 0 } = this.#standing.get(noticing ?? "") ?? {};
    if (at < snoozedUntil || (isDone && noticingWithId(this.#view, noticing).news === 0))
      this.#view.broken(PROMISE, `"${text}" is ${at < snoozedUntil ? "snoozed" : "done"}`);
  }
}
