import { HOUR, localHour, SECOND } from "./calendar.ts";
import { isPressing, noticingWithId, sourcesOf, type View, type WordRow } from "./view.ts";

const PROMISE = "a rule binds";
// A push that is on its way out when a rule is given may still arrive.
const ON_ITS_WAY_MS = 5 * SECOND;
// One that is read later may have come after downtime, too late to be pushed as it came.
const FRESH_MS = 10 * HOUR;

/** What the owner meant. */
export type Meaning =
  { effect: "silent" | "no push" | "right away"; who: string } | { effect: "hours"; from: number; to: number };

type Rule = Meaning & { givenAt: number; lastMessage: number };

/** The owner's rules, set beside each word and each buzz. */
export class Rules {
  readonly #view: View;
  readonly #standing = new Set<Rule>();
  /** The messages that must be told as they came, and have not been. */
  readonly #owed = new Set<string>();
  readonly #relayed = new Set<string>();

  constructor(view: View) {
    this.#view = view;
  }

  /** Returns what to call when it has been removed. */
  given(meaning: Meaning): () => void {
    const [last] = this.#view.rows<{ seq: number }>("select coalesce(max(seq), 0) as seq from messages");
    const rule = { ...meaning, givenAt: this.#view.now(), lastMessage: last?.seq ?? 0 };
    this.#standing.add(rule);
    return () => void this.#standing.delete(rule);
  }

  #isAbout(rule: Rule, { noticing }: WordRow): boolean {
    const sources = sourcesOf(this.#view, noticing);
    return "who" in rule && sources.length > 0 && sources.every(({ sender }) => sender === rule.who);
  }

  messageWasRead(seq: unknown): void {
    const rules = [...this.#standing].filter(({ effect }) => effect === "right away");
    if (rules.length === 0) return;
    type Row = { seq: number; id: string; at: number; sender: string };
    for (const message of this.#view.rows<Row>("select seq, id, at, sender from messages where seq = ?", seq)) {
      const isAskedFor = (rule: Rule) =>
        "who" in rule && rule.who === message.sender && rule.givenAt < message.at && rule.lastMessage < message.seq;
      if (rules.some(isAskedFor) && this.#view.now() - message.at < FRESH_MS) this.#owed.add(message.id);
    }
  }

  said(word: WordRow): void {
    if (noticingWithId(this.#view, word.noticing).asked === "relay")
      for (const { id } of sourcesOf(this.#view, word.noticing)) this.#relayed.add(id);
    for (const rule of this.#standing)
      if (rule.effect === "silent" && this.#isAbout(rule, word))
        this.#view.broken(PROMISE, `"${word.text}" is about ${rule.who}, who is to be left alone`);
  }

  buzzed(word: WordRow): void {
    const { now, zone, broken } = this.#view;
    for (const rule of this.#standing) {
      if (Math.abs(now() - rule.givenAt) <= ON_ITS_WAY_MS) continue;
      if (rule.effect === "hours") {
        const hour = localHour(now(), zone);
        if (hour >= rule.from && hour < rule.to && !isPressing(this.#view, word))
          broken(PROMISE, `"${word.text}" buzzed at ${hour.toFixed(3)} o'clock, between ${rule.from} and ${rule.to}`);
      } else if (rule.effect !== "right away" && this.#isAbout(rule, word))
        broken(PROMISE, `"${word.text}" buzzed, against the rule on ${rule.who}`);
    }
  }

  checkAllWereRelayed(isExcused: (id: string) => boolean): void {
    for (const id of this.#owed)
      if (!this.#relayed.has(id) && !isExcused(id))
        this.#view.broken(PROMISE, `${id} was to be told right away, and never was`);
  }
}
