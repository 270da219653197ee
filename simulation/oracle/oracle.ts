import { createHash } from "node:crypto";
import type { Push } from "../../src/door/phone.ts";
import type { Message } from "../../src/events/event.ts";
import type { Wake } from "../../src/mind/edges/agent.ts";
import type { Log } from "../../src/run/daemon/log.ts";
import { type Disk, ON_PURPOSE } from "../world/disk.ts";
import { Accepted } from "./accepted.ts";
import { localDay, MINUTE } from "./calendar.ts";
import { Choices } from "./choices.ts";
import { type CarePlan, Doses } from "./doses.ts";
import { Mail } from "./mail.ts";
import { Reminders } from "./reminders.ts";
import { Rules } from "./rules.ts";
import { showsSecret } from "./secrets.ts";
import { SignIn } from "./sign-in.ts";
import type { Guarantee, View } from "./view.ts";
import { Words } from "./words.ts";

/** What the owner was promised, in numbers. */
export interface Terms {
  zone: string;
  startAt: number;
  days: number;
  care: CarePlan[];
  dailyWakes: number;
  dailyCapUsd: number;
  tickMs: number;
}

/** The changes that the oracle hears of, each with the key of its row. */
const TRIGGERS = {
  word: ["insert on words", "new.id"],
  snooze: ["update of snoozed_until on words when new.snoozed_until is not null", "new.id"],
  dose: ["insert on doses", "new.rowid"],
  redose: ["update on doses", "new.rowid"],
  wake: ["insert on outbox when new.kind = 'wake'", "new.key"],
  noticing: ["update of noticing on noticings", "new.id"],
  reading: ["update of remark on messages when old.remark is null", "new.seq"],
  poll: ["update of heard_at on listeners when new.heard_at is not null", "new.name"],
  failure: ["update of detail on listeners when new.detail is not null", "new.name"],
  ending: ["update of ended_at on outbox when new.kind in ('push', 'silent-note', 'wake')", "new.key"],
};

const MOST_TURNS_AN_INSTANT = 2000;

/**
 * Judges a run from outside. It runs none of Insula's code: it sees what reaches the edges, and reads each commit's
 * rows with SQL of its own.
 */
export class Oracle {
  readonly doses: Doses;
  readonly words: Words;
  readonly kept: Accepted;
  readonly reminders: Reminders;
  readonly rules: Rules;
  readonly choices: Choices;
  readonly mail: Mail;
  readonly signIn: SignIn;
  readonly counts: Record<string, number> = {};
  /** The first promise that was broken. */
  failure: { promise: Guarantee; how: string; at: number } | undefined;
  readonly #terms: Terms;
  readonly #view: View;
  readonly #trace = createHash("sha256");
  #changes: [change: keyof typeof TRIGGERS, key: string][] = [];
  #onCommit: (() => void)[] = [];
  #disturbedAt = 0;
  #wasWorking = false;
  #instant = { at: 0, turns: 0 };
  /** A day's allowance ends whenever the date on the owner's clock changes, for whatever reason. */
  #today = { day: 0, wakes: 0, usd: 0 };
  readonly #dayOfWake = new Map<string, { wakes: number }>();

  constructor(disk: Disk, now: () => number, terms: Terms) {
    const { database } = disk;
    this.#terms = terms;
    this.#view = {
      now,
      zone: terms.zone,
      rows: <Row>(sql: string, ...values: unknown[]) => disk.statement(sql).all(...values) as Row[],
      broken: (promise, how) => {
        this.failure ??= { promise, how, at: now() };
      },
      count: (what) => this.count(what),
      onCommit: (work) => this.onCommit(work),
    };
    this.doses = new Doses(this.#view, terms.care, terms.startAt, terms.days);
    this.words = new Words(this.#view);
    this.kept = new Accepted(this.#view);
    this.reminders = new Reminders(this.#view);
    this.rules = new Rules(this.#view);
    this.choices = new Choices(this.#view);
    this.mail = new Mail(this.#view, this.kept);
    this.signIn = new SignIn(this.#view);
    database.function("changed", (change, key) => this.#changes.push([change as keyof typeof TRIGGERS, key as string]));
    for (const [change, [when, key]] of Object.entries(TRIGGERS))
      database.exec(`create temp trigger ${change} after ${when} begin select changed('${change}', ${key}); end`);
  }

  /** Of all that left the daemon, and when. */
  digest = (): string => this.#trace.digest("hex").slice(0, 12);

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  #left(where: string, text: string): void {
    this.#trace.update(`${this.#view.now()} ${text}`);
    if (showsSecret(text)) this.#view.broken("no secret shows", `a password is in ${where}`);
  }

  #allowance() {
    const day = localDay(this.#view.now(), this.#view.zone);
    if (day !== this.#today.day) this.#today = { day, wakes: 0, usd: 0 };
    return this.#today;
  }

  writing(values: unknown[]): void {
    const shown = values.find(showsSecret);
    if (shown) this.#view.broken("no secret shows", `a password was written to the store: ${shown}`);
  }

  onCommit(work: () => void): void {
    this.#onCommit.push(work);
  }

  rolledBack(): void {
    [this.#changes, this.#onCommit] = [[], []];
  }

  committed(): void {
    for (const work of this.#onCommit.splice(0)) work();
    const changes = this.#changes.splice(0);
    for (const [change, key] of changes) {
      if (change === "word") this.#wordWasSaid(key);
      else if (change === "snooze") this.words.snoozed(key);
      else if (change === "wake") this.#dayOfWake.set(key, this.#allowance());
      else if (change === "ending") this.words.ended(key);
      else if (change === "noticing") this.choices.noticingChanged(key);
      else if (change === "reading") this.rules.messageWasRead(key);
      else if (change === "poll") this.mail.pollWasStored();
      else if (change !== "failure") this.doses.landed(key);
    }
    // Its note is in the same commit, and comes after it.
    if (changes.some(([change]) => change === "failure")) this.signIn.failureWasStored();
  }

  #wordWasSaid(id: string): void {
    const word = this.words.named(id);
    if (!word) return;
    this.count({ care: "dose alerts", reminder: "reminders" }[word.origin] ?? "other words");
    for (const part of [this.words, this.rules, this.choices, this.mail, this.signIn]) part.said(word);
    if (word.origin === "care") this.doses.told(word, this.#isSteady());
    if (word.origin === "reminder") this.reminders.said(word, this.#isSteady());
  }

  /** Returns what to call if the poll leaves nothing unread. */
  pollBegan(): () => void {
    this.signIn.pollBegan();
    return this.mail.pollBegan();
  }

  /** Once the troubles have been over for days. Mail that lies in a bin need never have been fetched. */
  checkAllIsDone(messages: readonly Message[], calmFromAt: number): void {
    this.kept.checkAllIsDone(
      messages.filter(({ id }) => !this.mail.isBinned(id)),
      calmFromAt,
    );
    this.doses.checkEveryLogLanded();
    this.rules.checkAllWereRelayed(this.mail.wasEverBinned);
  }

  pushArrived(push: Push): void {
    this.count("pushes");
    this.#left("a push", push.text);
    const buzzed = this.words.pushArrived(push);
    if (buzzed) this.rules.buzzed(buzzed);
  }

  wakeArrived({ id, prompt }: Wake): void {
    this.count("wakes");
    this.#left("a wake", prompt);
    this.words.arrived(id);
    const day = this.#dayOfWake.get(id) ?? this.#allowance();
    day.wakes += 1;
    if (day.wakes === this.#terms.dailyWakes) this.count("days at the wake limit");
    if (day.wakes > this.#terms.dailyWakes) this.#view.broken("no cap is passed", `${day.wakes} wakes in a day`);
  }

  modelWasAsked(prompt: string, billedUsd: number, worstUsd: number): void {
    this.count("model calls");
    this.#left("a prompt", prompt);
    const day = this.#allowance();
    if (day.usd + worstUsd > this.#terms.dailyCapUsd)
      this.#view.broken(
        "no cap is passed",
        `a call that could cost $${worstUsd} began with $${day.usd} billed that day`,
      );
    day.usd += billedUsd;
  }

  threw = (error: unknown): undefined => {
    const { message, stack } = Object(error);
    if (message !== ON_PURPOSE && !String(message).startsWith("The extractor's process"))
      this.#view.broken("the loop keeps going", `${message} ${stack}`);
  };

  readonly log: Log = {
    info: (fields) => this.writing(Object.values(fields)),
    warn: (fields) => this.#left("the log", JSON.stringify(fields)),
    error: (fields) => this.threw(Object(fields).error),
  };

  clockWasSet(shownAt: number): void {
    if (shownAt === this.#view.now()) return;
    this.count("clock jumps");
    this.#disturbedAt = this.#view.now();
    this.#allowance();
  }

  movedTo(zone: string): void {
    this.count("changes of zone");
    this.#disturbedAt = this.#view.now();
    this.#view.zone = zone;
    this.#allowance();
    this.doses.followZone();
  }

  /** The daemon has had a whole tick to catch up since anything last befell it. */
  #isSteady = (): boolean => this.#wasWorking && this.#view.now() > this.#disturbedAt + this.#terms.tickMs + MINUTE;

  /** After each turn of the world. `working`: the daemon runs, is awake, and can write. */
  look(working: boolean): void {
    const at = this.#view.now();
    this.#instant = { at, turns: at === this.#instant.at ? this.#instant.turns + 1 : 0 };
    if (this.#instant.turns > MOST_TURNS_AN_INSTANT) this.#view.broken("the loop keeps going", "it spins in one place");
    if (!working || !this.#wasWorking) this.#disturbedAt = at;
    else if (this.#isSteady()) for (const list of [this.doses, this.reminders]) list.checkNoneIsOverdue();
    this.#wasWorking = working;
  }
}
