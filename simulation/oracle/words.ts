import type { Push } from "../../src/door/phone.ts";
import { DAY, HOUR, localHour } from "./calendar.ts";
import { isClosingTravel, isPressing, noticingWithId, sourcesOf, type View, WORDS, type WordRow } from "./view.ts";

export const QUIET = { from: 22, until: 7 };
const REST_MS = 7 * DAY;

/** What was said to the owner, set beside what really reached the phone and the agent. */
export class Words {
  lastPushed: string | undefined;
  readonly #view: View;
  readonly #arrived = new Set<string>();
  /** How many more times each word may buzz: once, and once for each snooze. */
  readonly #buzzes = new Map<string, number>();
  /** Words that were snoozed and then said again. Undoing the snooze afterwards does not make that a repeat. */
  readonly #askedForAgain = new Set<string>();
  readonly #subjects = new Map<string, string | null>();

  constructor(view: View) {
    this.#view = view;
  }

  named(id: unknown): WordRow | undefined {
    return this.#view.rows<WordRow>(`${WORDS} where words.owner = 'me' and id = ?`, id)[0];
  }

  #on(subject: string): WordRow[] {
    return this.#view.rows<WordRow>(`${WORDS} where words.owner = 'me' and subject = ? order by seq desc`, subject);
  }

  /** An agent's subject may go on with news, and pushes three times an hour. `run` is newest first. */
  #saidByAgent(word: WordRow, run: WordRow[]): void {
    const pushes = [word, ...run].filter(({ via, at }) => via === "push" && at <= word.at && at > word.at - HOUR);
    if (run[0]?.text === word.text || (word.via === "push" && pushes.length > 3))
      this.#view.broken("nothing is said twice", `the agent's "${word.text}" is a repeat, or a fourth push in an hour`);
  }

  /** A subject has one word, one follow-up with news, and a closing push. It starts again only after a week's silence. */
  said(word: WordRow): void {
    const run: WordRow[] = [];
    for (const other of this.#on(word.subject)) {
      if (other.noticing && other.snoozed_until) this.#askedForAgain.add(other.id);
      if (other.id === word.id || other.status === "withdrawn" || this.#askedForAgain.has(other.id)) continue;
      if (word.noticing === null && (run.at(-1) ?? word).at - other.at >= REST_MS) break;
      run.push(other);
    }
    if (word.origin === "agent") {
      this.#saidByAgent(word, run);
      return;
    }
    this.#checkIsNoCopy(word);
    // A visit that a rule had told early is owed its closing push too.
    const closes =
      run.length > 0 &&
      (isClosingTravel(this.#view, word) || noticingWithId(this.#view, word.noticing).kind === "household");
    const repeats = word.noticing === null && run.some(({ text }) => text === word.text);
    if (repeats || run.length >= (closes ? 3 : 2))
      this.#view.broken(
        "nothing is said twice",
        `"${word.text}" came after ${JSON.stringify(run.map(({ text }) => text))}`,
      );
  }

  /** A message that is read again, or by another model, must not open a second subject in the same words. */
  #checkIsNoCopy({ noticing, text }: WordRow): void {
    const sources = sourcesOf(this.#view, noticing).map(({ id }) => id);
    if (sources.length === 0 || !text.includes("“")) return;
    const key = `${sources} ${text}`;
    if ((this.#subjects.get(key) ?? noticing) !== noticing)
      this.#view.broken("nothing is said twice", `"${text}" is said of ${sources} under a second subject`);
    this.#subjects.set(key, noticing);
  }

  snoozed(id: string): void {
    this.#buzzes.set(id, (this.#buzzes.get(id) ?? 1) + 1);
  }

  arrived(key: string): void {
    if (this.#arrived.has(key)) this.#view.broken("nothing is said twice", `${key} arrived a second time`);
    this.#arrived.add(key);
  }

  /** Returns its word, if it buzzed. */
  pushArrived({ key, word: id = key, text, silent }: Push): WordRow | undefined {
    const { now, zone, broken } = this.#view;
    this.arrived(key);
    const word = this.named(id);
    if (!word) broken("sent is true", `"${text}" reached the phone, and is in no journal`);
    if (!word || silent) return undefined;
    this.lastPushed = id;
    const buzzes = this.#buzzes.get(id) ?? 1;
    this.#buzzes.set(id, buzzes - 1);
    if (buzzes === 0) broken("nothing is said twice", `"${text}" buzzed again`);
    const hour = localHour(now(), zone);
    if ((hour >= QUIET.from || hour < QUIET.until) && !isPressing(this.#view, word))
      broken("quiet hours hold", `"${text}" buzzed at ${hour.toFixed(3)} o'clock in ${zone}`);
    return word;
  }

  ended(key: unknown): void {
    const { rows, broken } = this.#view;
    type Row = { key: string; kind: string; status: string };
    const [act] = rows<Row>("select * from outbox where owner = 'me' and key = ?", key);
    if (!act) return;
    if (act.status === "sent" && !this.#arrived.has(act.key))
      broken("sent is true", `the ${act.kind} ${act.key} is called sent, and never arrived`);
    const word = act.kind === "push" && act.status !== "sent" && this.named(key);
    if (!word || word.noted_at !== null) return;
    if (act.status !== "withdrawn") broken("nothing accepted is lost", `"${word.text}" failed, and left no note`);
    else if (word.origin === "care" && !this.#isSeenTo(word))
      broken("a missed dose alerts once", `"${word.text}" was withdrawn for no reason`);
  }

  #isSeenTo({ subject, done_at, snoozed_until }: WordRow): boolean {
    const logs = this.#view.rows("select 1 from doses where 'care:' || care || ':' || slot_at = ?", subject);
    return logs.length > 0 || done_at !== null || snoozed_until !== null;
  }

  agentWasToldSent(subject: string): void {
    const [last] = this.#on(`agent:${subject}`);
    if (!last || !this.#arrived.has(last.id))
      this.#view.broken("sent is true", `the agent's "${subject}" never arrived`);
  }
}
