import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../events/errors.ts";
import type { Budget } from "../run/replay/rehearsal.ts";

export interface BudgetFlags {
  /** True means the one in the settings. */
  model?: string | true;
  cap: number;
}

function dollars(text: string): number {
  if (/^\$?\d*\.?\d+$/.test(text)) return Number(text.replace("$", ""));
  throw new InvalidArgumentError("Give a number of dollars, like 2 or 0.5.");
}

export const withBudgetFlags = (command: Command, about: string, capUsd: number): Command =>
  command
    .option("--model [provider/model]", about)
    .option("--cap <dollars>", "the most that the whole run may cost", dollars, capUsd);

export const inDollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

/** The models for a run on a scratch store. `as` says which part is asked for, and which `--model` names. */
export async function budgetFor({ model: named, cap }: BudgetFlags, as: "mind" | "noticer" | "both"): Promise<Budget> {
  const [{ loadConfig }, { modelsFrom }, { ioOf }, { realWorld }] = await Promise.all([
    import("../settings/load.ts"),
    import("../run/daemon/model-edges.ts"),
    import("../run/daemon/agent-edges.ts"),
    import("../run/real-world.ts"),
  ]);
  const setting = as === "noticer" ? "noticerModel" : "model";
  const config = loadConfig(process.env, typeof named === "string" ? { [setting]: named } : {});
  if (!config[setting] && !(as === "both" && config.noticerModel)) {
    const variable = as === "noticer" ? "INSULA_NOTICER_MODEL" : "INSULA_MODEL";
    throw new UsageError(`No model is set. Set ${variable}, or name one as in --model anthropic/claude-sonnet-5-5.`);
  }
  const { model, noticerModel } = await modelsFrom(
    as === "mind" ? { ...config, noticerModel: undefined } : config,
    ioOf(realWorld),
  );
  return { model: as === "noticer" ? undefined : model, noticerModel, capUsd: cap, spentUsd: 0, calls: 0 };
}

/** Said before the first call, on standard error. */
export function announce({ model, noticerModel, capUsd }: Budget, likelyUsd?: number): void {
  const names = [...new Set([model?.name, noticerModel?.name].flatMap((name) => name ?? []))].join(" and ");
  const likely = likelyUsd === undefined ? "" : ` will likely cost about ${inDollars(likelyUsd)}, and`;
  console.error(`This calls ${names}. It${likely} stops at ${inDollars(capUsd)} (--cap). Nothing else is sent.`);
}
