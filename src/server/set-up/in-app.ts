import { UsageError } from "../../events/errors.ts";
import type { Answers, Flag } from "../../set-up/answers.ts";
import type { SetUpBackend } from "../../set-up/backend.ts";
import { inSentences } from "../../set-up/failures.ts";
import {
  answerTo,
  Cancelled,
  type Changes,
  type Choices,
  Interview,
  problemWith,
  type Question,
} from "../../set-up/interview.ts";
import type { Work } from "../../set-up/steps.ts";
import { Refusal } from "../refusals.ts";
import { replayEvents } from "../web/replay.ts";
import type { QuestionEntry, Run, TranscriptEntry } from "./view.ts";

const SOURCES = ["imapUrl", "calendarUrl", "imessage", "beeperToken", "watchFolder"] as const;

interface Start {
  /** Typed before, as when a step is tried again. */
  answers: Record<string, string>;
  known: Answers;
  mending?: string;
  zoneHere?: string;
  canReplay: boolean;
}

/** One step, which a page reads and answers a request at a time. Answers go in, and only questions come out. */
export class InApp extends Interview {
  readonly place = "app";
  readonly live = true;
  readonly #given: Map<string, string>;
  readonly #run: Run;
  readonly #left = new AbortController();
  #take?: (answer: string) => void;
  #pause = () => {};
  #paused = Promise.resolve();

  constructor(backend: SetUpBackend, { answers, known, mending, zoneHere, canReplay }: Start) {
    super(backend);
    Object.assign(this, { mending, zoneHere, canReplay });
    this.#given = new Map(Object.entries({ ...known, ...answers }));
    this.#run = { id: backend.world.newSecret(), state: "working", says: "", lines: [], known };
  }

  get id(): string {
    return this.#run.id;
  }

  override get io() {
    return { ...this.backend.io, signal: this.#left.signal };
  }

  /** Resolves when the step has ended. It rejects only for a failure of Insula's own. */
  async do(works: Work[]): Promise<void> {
    this.#goOn();
    try {
      for (const work of works) await work(this);
      this.#now("done");
    } catch (error) {
      const expected = error instanceof UsageError || error instanceof Cancelled;
      this.#now("failed", expected ? inSentences(error.message) : "Insula could not do that. Its log says why.");
      if (!expected && !this.#left.signal.aborted) throw error;
    } finally {
      this.#given.clear();
    }
  }

  /** How it stands, once it next asks, ends, or begins something slow. */
  async view(): Promise<Run> {
    await this.#paused;
    return this.#run;
  }

  answer(text: string): void {
    if (!this.#take) throw new Refusal("conflict", "That step is not waiting for an answer.");
    this.#take(text);
  }

  /** Nothing more is tried or saved. */
  leave(): void {
    this.#left.abort(new Cancelled("That step was left."));
    this.#take?.("");
  }

  #goOn(): void {
    this.#paused = new Promise((resolve) => (this.#pause = resolve));
  }

  #now(state: Run["state"], says = ""): void {
    Object.assign(this.#run, { state, says });
    this.#pause();
  }

  #say(line: TranscriptEntry): void {
    this.#run.lines.push(line);
  }

  async #asked(shown: Omit<QuestionEntry, "isOpen">, problemIn: (text: string) => string | undefined): Promise<string> {
    const line: QuestionEntry = { ...shown, isOpen: true };
    this.#say(line);
    let text = line.flag && this.#given.get(line.flag);
    for (;;) {
      this.#left.signal.throwIfAborted();
      line.problem = text === undefined ? undefined : problemIn(text);
      if (text !== undefined && !line.problem) break;
      this.#now("asking");
      text = await new Promise<string>((resolve) => {
        this.#take = (answer) => {
          this.#take = undefined;
          this.#goOn();
          resolve(answer);
        };
      });
    }
    line.isOpen = false;
    return text;
  }

  has = (flag: Flag): boolean => this.#given.has(flag);
  tell = (text: string): void => this.#say({ kind: "tell", text });
  good = (text: string): void => this.#say({ kind: "good", text });
  warn = (text: string): void => this.#say({ kind: "warn", text });
  showCode = (text: string, toType?: string): void => this.#say({ kind: "code", text, toType });
  /** The page has its own way to skip a step. */
  wants = async (): Promise<boolean> => true;

  async ask(question: Question): Promise<string> {
    const { flag, message, about, secret, otherwise } = question;
    // A secret's default could be the saved one.
    const shown = secret
      ? ({ kind: "secret", otherwise: otherwise && "" } as const)
      : ({ kind: "text", otherwise } as const);
    return answerTo(
      question,
      await this.#asked({ flag, message, about, ...shown }, (text) => problemWith(question, text)),
    );
  }

  async choose<Choice extends string>(flag: Flag | undefined, message: string, all: Choices<Choice>): Promise<Choice> {
    const choices = Object.entries<Choices<Choice>[Choice]>(all).map(([value, [label, hint]]) => ({
      value,
      label,
      hint,
    }));
    const problemIn = (text: string) => (Object.hasOwn(all, text) ? undefined : "Choose one of these.");
    return (await this.#asked({ kind: "one", flag, message, choices }, problemIn)) as Choice;
  }

  async pick(flag: Flag, message: string, names: string[], picked: string[]): Promise<string[]> {
    const choices = names.map((value) => ({ value, label: value }));
    const text = await this.#asked(
      { kind: "some", flag, message, choices, otherwise: picked.join("\n") },
      () => undefined,
    );
    return names.filter((name) => text.split("\n").includes(name));
  }

  async while<Result>(doing: string, work: (progress: (text: string) => void) => Promise<Result>): Promise<Result> {
    this.#left.signal.throwIfAborted();
    this.#now("working", doing);
    return work((text) => this.#now("working", `${doing}: ${text}`));
  }

  replay: Interview["replay"] = async (results, scope) => {
    const events = results.flatMap((result) => ("event" in result ? result.event : []));
    const how = { signal: this.#left.signal, extractorFolder: this.backend.config().extractorFolder };
    this.#say({
      kind: "replay",
      replayed: await this.while("Replaying", () => replayEvents(events, scope, how)),
    });
  };

  /** What is stored while proactivity is off is never noticed, so a first source waits for the owner's choice. */
  override async save(changes: Changes): Promise<void> {
    this.#left.signal.throwIfAborted();
    const isFirst = SOURCES.some((name) => changes[name]) && !SOURCES.some((name) => this.isSet(name));
    const waits = isFirst && this.config().proactivity === "off" && !this.isSet("proactivity");
    await super.save(waits ? { ...changes, listen: "when-noticing" } : changes);
  }
}
