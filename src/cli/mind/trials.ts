import { counted } from "../../events/counted.ts";
import { TRIALS } from "../../run/evals/trial-sets.ts";
import { runTrial } from "../../run/evals/trials.ts";
import { likelyUsd } from "../../run/replay/rehearsal.ts";
import { announce, inDollars, type PurseFlags, purseFor } from "../purse.ts";
import { oneLine } from "../terminal.ts";

const CALLS_A_TURN = 3;

export async function trials(set: keyof typeof TRIALS, flags: PurseFlags & { json?: boolean }): Promise<void> {
  const purse = await purseFor(flags, "mind");
  announce(purse, likelyUsd(purse.model, CALLS_A_TURN * TRIALS[set].reduce((sum, { turns }) => sum + turns, 0)));
  const results = [];
  for (const trial of TRIALS[set]) {
    const faults = await runTrial(trial, purse);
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
          modelCalls: purse.calls,
          costUsd: purse.spentUsd,
        })
      : `\n${passed} of ${results.length} passed, in ${counted(purse.calls, "call")} that cost ${inDollars(purse.spentUsd)}.`,
  );
}
