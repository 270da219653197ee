import * as prompts from "@clack/prompts";
import { renderUnicodeCompact } from "uqr";
import wrapAnsi from "wrap-ansi";
import { UsageError } from "../../events/errors.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { homeOf } from "../../settings/home.ts";
import { givenSettings, loadConfig, saveSettings } from "../../settings/load.ts";
import { printable } from "../terminal.ts";
import type { Flag } from "./answers.ts";

export type Changes = Partial<Record<SettingName, unknown>>;

interface Question {
  flag: Flag;
  message: string;
  /** What Enter alone gives. Without one, an answer is needed. */
  otherwise?: string;
  secret?: boolean;
  /** Throws a UsageError for an answer that will not do. */
  check?(answer: string): unknown;
}

export class Cancelled extends Error {}

const wrapped = (text: string) => wrapAnsi(printable(text), Math.min(process.stdout.columns || 100, 100) - 4);
const sentence = (text: string) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (prompts.isCancel(answer)) throw new Cancelled();
  return answer as Exclude<Answer, symbol>;
}

/** Takes each answer from its flag, else from the person at the terminal, else from its default. */
export class Interview {
  readonly #given: Map<string, string | undefined>;
  readonly #typed = new Map<Flag, string>();
  #flagsUsed: Flag[] = [];
  #again = false;
  /** Someone is there to ask. */
  readonly live: boolean;

  constructor(given: Map<string, string | undefined>, live: boolean) {
    this.#given = given;
    this.live = live;
  }

  /** The settings as they stand, or would with these changes. Throws a UsageError for a wrong one. */
  config = (changes: Changes = {}): Config => loadConfig(process.env, changes);

  save(changes: Changes): void {
    saveSettings(homeOf(process.env), changes);
    const given = givenSettings(process.env);
    for (const name of Object.keys(changes) as SettingName[]) {
      if (given[name].from === "environment")
        this.warn(`That is saved, but this shell's ${given[name].where} overrides it.`);
    }
  }

  /** It is not left to its default. */
  isSet = (name: SettingName): boolean => givenSettings(process.env)[name].from !== "default";

  has = (flag: Flag): boolean => this.#given.get(flag) !== undefined;

  tell = (text: string): void => prompts.log.message(wrapped(text));
  good = (text: string): void => prompts.log.success(wrapped(text));
  warn = (text: string): void => prompts.log.warn(wrapped(text));

  /** The colours are set, since a camera needs dark on light whatever the terminal's theme. */
  showCode(url: string): void {
    const rows = renderUnicodeCompact(url, { border: 2 }).split("\n");
    prompts.log.message(process.stdout.isTTY ? [...rows.map((row) => `\x1b[97;40m${row}\x1b[0m`), url] : url);
  }

  #flagged(flag: Flag): string | undefined {
    if (this.has(flag)) this.#flagsUsed.push(flag);
    return this.#given.get(flag);
  }

  async ask({ flag, message, otherwise, secret, check }: Question): Promise<string> {
    const problemWith = (text = ""): string | undefined => {
      const answer = (secret ? text : text.trim()) || otherwise;
      if (answer === undefined) return "An answer is needed.";
      try {
        if (answer !== "") check?.(answer);
        return undefined;
      } catch (error) {
        if (error instanceof UsageError) return error.message;
        throw error;
      }
    };
    let text = this.#flagged(flag) ?? (this.live ? undefined : "");
    const problem = text !== undefined && problemWith(text);
    if (problem) throw new UsageError(`--${flag}: ${problem}`);
    const shared = { message, validate: problemWith };
    text ??= answered(
      await (secret
        ? prompts.password(shared)
        : prompts.text({
            ...shared,
            placeholder: otherwise,
            defaultValue: otherwise,
            initialValue: this.#typed.get(flag),
          })),
    );
    if (!secret) this.#typed.set(flag, text ?? "");
    return (secret ? text : text?.trim()) || (otherwise ?? "");
  }

  /** The answer to one setting, checked as that setting is. */
  setting(name: SettingName, question: Omit<Question, "check">): Promise<string> {
    return this.ask({ ...question, check: (answer) => this.config({ [name]: answer }) });
  }

  /** `unasked` is the choice when there is no flag and nobody to ask. */
  async choose<Choice extends string>(
    flag: Flag | undefined,
    message: string,
    choices: Record<Choice, [label: string, hint?: string]>,
    unasked: NoInfer<Choice>,
  ): Promise<Choice> {
    const names = Object.keys(choices) as Choice[];
    const given = flag && this.#flagged(flag)?.toLowerCase();
    if (given !== undefined && !names.includes(given as Choice))
      throw new UsageError(`--${flag} must be one of ${names.join(", ")}.`);
    if (given !== undefined || !this.live) return (given as Choice) ?? unasked;
    const options = names.map((value) => ({ value, label: choices[value][0], hint: choices[value][1] }));
    return answered(await prompts.select<string>({ message, options })) as Choice;
  }

  confirm = async (flag: Flag | undefined, message: string, unasked: boolean): Promise<boolean> =>
    (await this.choose(flag, message, { yes: ["Yes"], no: ["No"] }, unasked ? "yes" : "no")) === "yes";

  /** Whether to do a step that can be left out. Its flag says yes, and so does trying it again. */
  wants = async (flag: Flag, message: string): Promise<boolean> =>
    this.has(flag) || this.#again || this.confirm(undefined, message, false);

  async while<Result>(doing: string, work: (progress: (text: string) => void) => Promise<Result>): Promise<Result> {
    if (!this.live) return work(() => {});
    const spinner = prompts.spinner({ onCancel: () => process.exit(130) });
    spinner.start(doing);
    return work((text) => spinner.message(`${doing}: ${text}`)).finally(() => spinner.clear());
  }

  /** Runs a step until it works or is skipped. With nobody to ask, its failure ends the set-up. */
  async step(work: (interview: Interview) => Promise<void>): Promise<void> {
    for (this.#again = false; ; this.#again = true) {
      this.#flagsUsed = [];
      try {
        return await work(this);
      } catch (error) {
        if (!(error instanceof UsageError) || !this.live) throw error;
        prompts.log.error(wrapped(sentence(error.message)));
        // What a flag gave is asked for next time, or a wrong password would only be tried again.
        for (const flag of this.#flagsUsed) this.#given.delete(flag);
        const next = await this.choose(
          undefined,
          "What now?",
          { again: ["Try again"], skip: ["Skip this step"] },
          "skip",
        );
        if (next === "skip") return;
      }
    }
  }
}
