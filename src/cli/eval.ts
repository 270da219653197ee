import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { KINDS } from "../noticing/noticing.ts";
import { shipped } from "../run/shipped.ts";
import { announce, type BudgetFlags, budgetFor, inDollars, withBudgetFlags } from "./budget.ts";
import { extractorFolderIn } from "./extractor-folder.ts";
import { oneLine } from "./terminal.ts";

interface NoticerFlags extends BudgetFlags {
  verbose?: boolean;
  json?: boolean;
  precision: number;
  recall: number;
}

function share(value: string): number {
  if (Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError("Give a number from 0 to 1.");
}

const shippedSituations = () =>
  readdirSync(shipped("evals/situations")).map((file) => join(shipped("evals/situations"), file));

const row = (name: string, ...cells: (string | number)[]) =>
  name.padEnd(10) + cells.map((cell) => String(cell).padStart(14)).join("");

async function noticer(files: string[], flags: NoticerFlags): Promise<void> {
  const [{ situationsIn }, { evaluateNoticer, scoreOf }] = await Promise.all([
    import("../run/evals/situations.ts"),
    import("../run/evals/noticer.ts"),
  ]);
  const situations = (await Promise.all((files.length > 0 ? files : shippedSituations()).map(situationsIn))).flat();
  const budget = flags.model ? await budgetFor(flags, "noticer") : undefined;
  if (budget) {
    const { likelyUsd } = await import("../run/replay/rehearsal.ts");
    const messages = situations.flatMap(({ events }) => events.filter(({ type }) => type === "message"));
    // It is sent only the doubtful few.
    announce(budget, likelyUsd(budget.noticerModel, messages.length / 5, 1500));
  }
  const troubles = new Set<string>();
  const marks = await evaluateNoticer(
    situations,
    { budget, extractorFolder: extractorFolderIn(process.env) },
    troubles,
  );
  const all = scoreOf(marks);
  const kinds = Object.fromEntries(KINDS.map((kind) => [kind, scoreOf(marks.filter((mark) => mark.kind === kind))]));
  const faults = marks.filter(({ result }) => result !== "caught");
  process.exitCode =
    (all.precision ?? 1) >= flags.precision &&
    (all.recall ?? 1) >= flags.recall &&
    all.leaks === 0 &&
    troubles.size === 0
      ? 0
      : 1;

  if (flags.json)
    return console.log(
      JSON.stringify({
        situations: situations.length,
        ...all,
        kinds,
        faults,
        ...(budget && { troubles: [...troubles], modelCalls: budget.calls, costUsd: budget.spentUsd }),
      }),
    );
  if (flags.verbose)
    for (const { situation, result, kind, detail } of faults)
      console.log(oneLine(`${situation}: ${result} (${kind}): ${detail}`));
  console.log(row("", "caught", "false alarms", "precision", "recall"));
  for (const [name, { caught, missed, falseAlarms, precision, recall }] of Object.entries({ ...kinds, all })) {
    console.log(
      row(name, `${caught}/${caught + missed}`, falseAlarms, precision?.toFixed(2) ?? "-", recall?.toFixed(2) ?? "-"),
    );
  }
  console.log(`\nSituations: ${situations.length}. False pushes: ${all.falsePushes}. Leaks: ${all.leaks}.`);
  if (budget) console.log(`Model calls: ${budget.calls}, for ${inDollars(budget.spentUsd)}.`);
  for (const trouble of troubles) console.log(oneLine(`FAIL ${trouble}`));
}

export function addEvalCommands(program: Command): void {
  const evaluate = program
    .command("eval")
    .description("measure Insula's judgement on a scratch store; nothing is sent");
  const sets = {
    judgement: "try the model on a mention, a standing instruction, a follow-through and the silent nightly",
    pings: "try the model on pings, friendly and not",
  };
  for (const set of ["judgement", "pings"] as const) {
    withBudgetFlags(evaluate.command(set), "the model to try (default: the one in the settings)", 4)
      .description(`${sets[set]}; exits 1 on a fault`)
      .option("--json", "print one JSON object")
      .action(async (flags) => (await import("./mind/trials.ts")).trials(set, flags));
  }
  withBudgetFlags(
    evaluate.command("noticer"),
    "add the second opinion, and fail on any false alarm or bad answer of its own",
    4,
  )
    .description("replay situations and print precision and recall by kind; exits 1 on a leak or below a floor")
    .argument("[file...]", "files with one situation a line (default: those that ship)")
    .option("--verbose", "list each miss and false alarm")
    .option("--precision <floor>", "fail below this precision", share, 0)
    .option("--recall <floor>", "fail below this recall", share, 0)
    .option("--json", "print one JSON object")
    .action(noticer);
}
