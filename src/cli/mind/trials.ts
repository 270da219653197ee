import { counted } from "../../events/counted.ts";
import { TRIALS } from "../../run/evals/trial-sets.ts";
import { runTrial } from "../../run/evals/trials.ts";
import { likelyUsd } from "../../run/replay/rehearsal.ts";
import { announce, type BudgetFlags, budgetFor, inDollars } from "../budget.ts";
import { oneLine } from "../terminal.ts";

const CALLS_A_TURN = 3;

export async function trials(set: keyof typeof TRIALS, flags: BudgetFlags & { json?: boolean }): Promise<void> {
  const budget = await budgetFor(flags, "mind");
  announce(budget, likelyUsd(budget.model, CALLS_A_TURN * TRIALS[set].reduce((sum, { turns }) => sum + turns, 0)));
  const results = [];
  for (const trial of TRIALS[set]) {
    const faults = await runTrial(trial, budget);
    results.push({ name: trial.name, passed: faults.length === 0, faults });
    if (!flags.json)
      console.log(oneLine(faults.length === 0 ? `pass ${trial.name}` : `FAIL ${trial.name}: ${faults.join("; ")}`));
  }
  const passed = results.filter((result) => result.passed).length;
  process.exitCode = passed === results.length ? 0 : 1;
  console.log(
    flags.json
      ? JSON.stringify({
          passed: passed === results.length,
          trials: results,
          modelCalls: budget.calls,
          costUsd: budget.spentUsd,
        })
      : `\n${passed} of ${results.length} passed, in ${counted(budget.calls, "call")} that cost ${inDollars(budget.spentUsd)}.`,
  );
}
