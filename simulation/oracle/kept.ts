import type { Message } from "../../src/events/event.ts";
import { DAY } from "./calendar.ts";
import type { View } from "./view.ts";

const PROMISE = "nothing accepted is lost";
// What is older may rightly have been dropped.
const KEPT_MS = 90 * DAY;

/** What the daemon has answered for. */
export class Kept {
  readonly followUps: { about: string; at: number }[] = [];
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  /** With `read`, the noticer must have been over it too. */
  checkHolds({ id, text }: Message, read = false): void {
    const { rows, broken } = this.#view;
    type Row = { text: string; remark: string | null };
    const [row, ...copies] = rows<Row>("select text, remark from messages where owner = 'me' and id = ?", id);
    if (!row || !text.startsWith(row.text.replace("[hidden]", ""))) broken(PROMISE, `${id} is not in the store`);
    else if (copies.length > 0) broken("nothing is said twice", `${id} is stored twice`);
    else if (read && row.remark === null) broken(PROMISE, `${id} was stored and never read`);
  }

  /** Once the troubles have been over for days, nothing may be left undone. */
  checkAllIsDone(messages: readonly Message[], since: number): void {
    const { rows, broken } = this.#view;
    const isKept = ({ at }: { at: number }) => at > this.#view.now() - KEPT_MS;
    for (const message of messages.filter(isKept)) this.checkHolds(message, true);
    const [stuck] = rows<{ kind: string }>("select kind from outbox where ended_at is null and at < ?", since);
    if (stuck) broken(PROMISE, `a ${stuck.kind} has never ended`);
    const raised = rows<{ text: string }>(
      `select payload as text from outbox where kind = 'wake' and status in ('sent', 'unconfirmed')
       union all select text from words where origin = 'follow-through'`,
    );
    for (const { about } of this.followUps.filter(isKept))
      if (!raised.some(({ text }) => text.includes(about)))
        broken(PROMISE, `the follow-up "${about}" was never raised`);
  }
}
