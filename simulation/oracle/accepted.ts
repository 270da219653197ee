import type { Message } from "../../src/events/event.ts";
import { DAY } from "./calendar.ts";
import type { View } from "./view.ts";

const PROMISE = "nothing accepted is lost";
// What is older may rightly have been dropped.
const KEPT_MS = 90 * DAY;
// A message that the extractor fails on is tried for 30 days, of which the daemon may be down for the last few.
const TRIED_MS = 25 * DAY;

/** What the daemon has answered for. */
export class Accepted {
  readonly followUps: { about: string; at: number }[] = [];
  readonly #view: View;
  /** What the installed model fails on, with its time. */
  readonly #unreadable = new Map<string, number>();

  constructor(view: View) {
    this.#view = view;
  }

  modelCannotRead({ id, at }: Message): void {
    this.#unreadable.set(id, at);
  }

  modelWasUpgraded(): void {
    for (const [id, at] of this.#unreadable) if (at > this.#view.now() - TRIED_MS) this.#unreadable.delete(id);
  }

  /** With `read`, the extractor must have been over it too. */
  checkHolds({ id, text }: Message, read = false): void {
    const { rows, broken } = this.#view;
    type Row = { text: string; findings: string | null };
    const [row, ...copies] = rows<Row>("select text, findings from messages where owner = 'me' and id = ?", id);
    if (!row || !text.startsWith(row.text.replace("[hidden]", ""))) broken(PROMISE, `${id} is not in the store`);
    else if (copies.length > 0) broken("nothing is said twice", `${id} is stored twice`);
    else if (read && row.findings === null && !this.#unreadable.has(id))
      broken(PROMISE, `${id} was stored and never read`);
  }

  /** Once the troubles have been over for days, nothing may be left undone. */
  checkAllIsDone(messages: readonly Message[], since: number): void {
    const { rows, broken } = this.#view;
    const isKept = ({ at }: { at: number }) => at > this.#view.now() - KEPT_MS;
    for (const message of messages.filter(isKept)) this.checkHolds(message, true);
    const [stuck] = rows<{ kind: string }>("select kind from outbox where ended_at is null and at < ?", since);
    if (stuck) broken(PROMISE, `a ${stuck.kind} has never ended`);
    const held = rows<{ id: string }>("select id from noticings where due_at < ? or due_at > 1e15", since);
    for (const { id } of held) broken(PROMISE, `the noticing ${id} has never come before the gate`);
    const raised = rows<{ text: string }>(
      `select payload as text from outbox where kind = 'wake' and status in ('sent', 'unconfirmed')
       union all select text from words where origin = 'follow-through'`,
    );
    for (const { about } of this.followUps.filter(isKept))
      if (!raised.some(({ text }) => text.includes(about)))
        broken(PROMISE, `the follow-up "${about}" was never raised`);
  }
}
