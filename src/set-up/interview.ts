import { UsageError } from "../events/errors.ts";
import type { ReadResult } from "../readers/result.ts";
import type { World } from "../run/real-world.ts";
import type { Config, SettingName } from "../settings/all.ts";
import { asStored, checkedSetting } from "../settings/load.ts";
import type { Io } from "../wire/io.ts";
import type { Flag } from "./answers.ts";
import type { Changes, SetUpBackend } from "./backend.ts";

export type { Changes };

export interface Question {
  flag: Flag;
  message: string;
  /** How to come by the answer. */
  about?: string;
  /** What an empty answer gives. Without one, an answer is needed. */
  otherwise?: string;
  secret?: boolean;
  /** Throws a UsageError for an answer that will not do. */
  check?(answer: string): unknown;
}

export type Choices<Choice extends string> = Record<Choice, [label: string, hint?: string]>;

export interface ReplayScope {
  zone: string;
  owner: string[];
  from: number;
  until: number;
}

/** The owner has left the set-up. */
export class Cancelled extends Error {}

export function must(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new UsageError(otherwise);
}

/** A password is taken as it is typed. */
export const answerTo = ({ secret, otherwise }: Question, text = ""): string =>
  (secret ? text : text.trim()) || (otherwise ?? "");

export function problemWith(question: Question, text?: string): string | undefined {
  const answer = answerTo(question, text);
  if (answer === "") return question.otherwise === undefined ? "An answer is needed." : undefined;
  try {
    question.check?.(answer);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

/** What a step talks to. The terminal and the app are each one, so both ask and check the same things. */
export abstract class Interview {
  readonly backend: SetUpBackend;
  abstract readonly place: "terminal" | "app";
  /** Someone is there to ask. */
  abstract readonly live: boolean;
  /** The id of the connection that this step replaces. */
  mending?: string;
  /** The zone of the device that the owner is at, which may not be this machine. */
  zoneHere?: string;
  /** A shared server spends no process on one owner's replay. */
  canReplay = true;

  constructor(backend: SetUpBackend) {
    this.backend = backend;
  }

  get world(): World {
    return this.backend.world;
  }

  get io(): Io {
    return this.backend.io;
  }

  config(changes?: Changes): Config {
    return this.backend.config(changes);
  }

  isSet(name: SettingName): boolean {
    return this.backend.isSet(name);
  }

  save(changes: Changes): Promise<void> {
    return this.backend.save(changes);
  }

  /** That answer was given beforehand. */
  abstract has(flag: Flag): boolean;
  abstract tell(text: string): void;
  abstract good(text: string): void;
  abstract warn(text: string): void;
  /** A link with its QR code, and anything that is to be typed there. */
  abstract showCode(url: string, toType?: string): void;
  abstract ask(question: Question): Promise<string>;
  /** `unasked` is the choice when there is no flag and nobody to ask. */
  abstract choose<Choice extends string>(
    flag: Flag | undefined,
    message: string,
    choices: Choices<Choice>,
    unasked: NoInfer<Choice>,
  ): Promise<Choice>;
  /** Any number of names, some of which are `picked` already. */
  abstract pick(flag: Flag, message: string, names: string[], picked: string[]): Promise<string[]>;
  /** Whether to do a step that can be left out. */
  abstract wants(flag: Flag, message: string): Promise<boolean>;
  abstract while<Result>(doing: string, work: (progress: (text: string) => void) => Promise<Result>): Promise<Result>;
  /** Shows what would have been said. */
  abstract replay(results: ReadResult[], scope: ReplayScope): Promise<void>;

  /** The answer to one setting, checked as that setting is. */
  setting(name: SettingName, question: Omit<Question, "check">): Promise<string> {
    return this.ask({
      ...question,
      check: (answer) => {
        checkedSetting(name, { value: asStored(name, answer), where: "That" });
        this.config({ [name]: answer });
      },
    });
  }

  async confirm(flag: Flag | undefined, message: string, unasked: boolean): Promise<boolean> {
    return (await this.choose(flag, message, { yes: ["Yes"], no: ["No"] }, unasked ? "yes" : "no")) === "yes";
  }
}
