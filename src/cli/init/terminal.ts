import * as prompts from "@clack/prompts";
import { renderUnicodeCompact } from "uqr";
import wrapAnsi from "wrap-ansi";
import { UsageError } from "../../events/errors.ts";
import type { ReadResult } from "../../readers/result.ts";
import { ioOf } from "../../run/daemon/agent-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import { replay } from "../../run/replay/replay.ts";
import type { Flag } from "../../set-up/answers.ts";
import type { SetUpBackend } from "../../set-up/backend.ts";
import { inSentences } from "../../set-up/failures.ts";
import {
  answerTo,
  Cancelled,
  type Choices,
  Interview,
  problemWith,
  type Question,
  type ReplayScope,
} from "../../set-up/interview.ts";
import type { Work } from "../../set-up/steps.ts";
import type { SettingName } from "../../settings/all.ts";
import { homeOf } from "../../settings/home.ts";
import { givenSettings, loadConfig, savedSetting, saveSettings } from "../../settings/load.ts";
import { timelineText } from "../replay/timeline.ts";
import { printable } from "../terminal.ts";

const wrapped = (text: string) => wrapAnsi(printable(text), Math.min(process.stdout.columns || 100, 100) - 4);

/** A running daemon is told only at the end, so that its first sync runs with all that was chosen. */
const homeFiles: SetUpBackend = {
  world: realWorld,
  io: ioOf(realWorld),
  config: (changes) => loadConfig(process.env, changes),
  saved: async (name) => savedSetting(homeOf(process.env), name),
  isSet: (name) => givenSettings(process.env)[name].from !== "default",
  maySet: () => true,
  async save(changes) {
    saveSettings(homeOf(process.env), changes);
    const given = givenSettings(process.env);
    for (const name of Object.keys(changes) as SettingName[]) {
      if (given[name].from === "environment")
        prompts.log.warn(wrapped(`That is saved, but this shell's ${given[name].where} overrides it.`));
    }
  },
};

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (prompts.isCancel(answer)) throw new Cancelled();
  return answer as Exclude<Answer, symbol>;
}

/** Takes each answer from its flag, else from the person at the terminal, else from its default. */
export class InTerminal extends Interview {
  readonly place = "terminal";
  readonly #given: Map<string, string | undefined>;
  readonly #typed = new Map<Flag, string>();
  #flagsUsed: Flag[] = [];
  #again = false;
  readonly live: boolean;

  constructor(given: Map<string, string | undefined>, live: boolean) {
    super(homeFiles);
    this.#given = given;
    this.live = live;
  }

  has = (flag: Flag): boolean => this.#given.get(flag) !== undefined;

  tell = (text: string): void => prompts.log.message(wrapped(text));
  good = (text: string): void => prompts.log.success(wrapped(text));
  warn = (text: string): void => prompts.log.warn(wrapped(text));

  /** The colours are set, since a camera needs dark on light whatever the terminal's theme. */
  showCode(url: string, toType?: string): void {
    const rows = renderUnicodeCompact(url, { border: 2 }).split("\n");
    prompts.log.message(process.stdout.isTTY ? [...rows.map((row) => `\x1b[97;40m${row}\x1b[0m`), url] : url);
    if (toType) this.good(toType);
  }

  #flagged(flag: Flag): string | undefined {
    if (this.has(flag)) this.#flagsUsed.push(flag);
    return this.#given.get(flag);
  }

  async ask(question: Question): Promise<string> {
    const { flag, message, about, otherwise, secret } = question;
    let text = this.#flagged(flag) ?? (this.live ? undefined : "");
    const problem = text !== undefined && problemWith(question, text);
    if (problem) throw new UsageError([`--${flag}: ${problem}`, about].filter(Boolean).join(" "));
    if (about && text === undefined) this.tell(about);
    const shared = { message, validate: (typed?: string) => problemWith(question, typed) };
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
    return answerTo(question, text);
  }

  async choose<Choice extends string>(
    flag: Flag | undefined,
    message: string,
    choices: Choices<Choice>,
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

  async pick(flag: Flag, message: string, names: string[], picked: string[]): Promise<string[]> {
    const given = this.#flagged(flag);
    if (given === undefined) {
      const options = names.map((value) => ({ value, label: printable(value) }));
      const asked = { message, options, initialValues: picked, required: false, maxItems: 12 };
      return this.live ? answered(await prompts.multiselect(asked)) : picked;
    }
    const parts = names.includes(given) ? [given] : given.split(",").flatMap((part) => part.trim() || []);
    return parts.map((part) => {
      const name = names.find((one) => one.normalize().toLowerCase() === part.normalize().toLowerCase());
      if (name) return name;
      throw new UsageError(`--${flag}: there is no "${part}" among ${printable(names.join(", ")) || "them"}.`);
    });
  }

  /** Its flag says yes, and so does trying it again. */
  wants = async (flag: Flag, message: string): Promise<boolean> =>
    this.has(flag) || this.#again || this.confirm(undefined, message, false);

  async while<Result>(doing: string, work: (progress: (text: string) => void) => Promise<Result>): Promise<Result> {
    if (!this.live) return work(() => {});
    const spinner = prompts.spinner({ onCancel: () => process.exit(130) });
    spinner.start(doing);
    return work((text) => spinner.message(`${doing}: ${text}`)).finally(() => spinner.clear());
  }

  async replay(results: ReadResult[], scope: ReplayScope): Promise<void> {
    console.log(`\n${timelineText(await this.while("Replaying", () => replay(results, scope)), {})}\n`);
  }

  /** Runs a step until it works or is skipped. With nobody to ask, its failure ends the set-up. */
  async step(work: Work): Promise<void> {
    for (this.#again = false; ; this.#again = true) {
      this.#flagsUsed = [];
      try {
        return await work(this);
      } catch (error) {
        if (!(error instanceof UsageError) || !this.live) throw error;
        prompts.log.error(wrapped(inSentences(error.message)));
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
