import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundled } from "./bundle.ts";
import { PLANTED } from "./planted.ts";

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    months: { type: "string", default: "100" },
    days: { type: "string", default: "30" },
    planted: { type: "boolean" },
    only: { type: "string", default: "" },
  },
});
const [first, months, days] = [Number(flags.seed), Number(flags.months), Number(flags.days)];
if (![first, months, days].every((value) => Number.isInteger(value) && value > 0))
  throw new Error("--seed, --months and --days each take a whole number above 0.");
const seeds = Array.from({ length: months }, (_, index) => first + index);

async function liveMonths(): Promise<boolean> {
  const { simulate } = await bundled();
  const totals: Record<string, number> = {};
  let [lived, passed, stopping] = [0, 0, false];
  process.once("SIGINT", () => {
    stopping = true;
  });
  for (const seed of seeds) {
    if (stopping) break;
    lived += 1;
    const { failure, store, counts, digest } = await simulate(seed, days);
    for (const [what, count] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + count;
    if (failure && store) {
      const file = join(tmpdir(), `insula-seed-${seed}.db`);
      writeFileSync(file, store);
      console.log(`seed ${seed} BROKE "${failure.promise}" at ${new Date(failure.at).toISOString()}: ${failure.how}`);
      console.log(`  again: npm run simulate -- --seed ${seed} --months 1 --days ${days}`);
      console.log(`  its store: ${file}`);
    } else {
      passed += 1;
      console.log(`seed ${seed} passed (${digest})`);
    }
  }
  console.table(totals);
  const { user, system } = process.cpuUsage();
  console.log(`${passed} of ${lived} runs of ${days} days passed, in ${Math.round((user + system) / 1e6)} s of CPU.`);
  return passed === months;
}

/** A fault is caught only when the oracle names the promise that it breaks. */
async function catchPlanted(): Promise<boolean> {
  let caught = 0;
  const faults = PLANTED.filter(({ name }) => new RegExp(flags.only).test(name));
  for (const fault of faults) {
    const { simulate } = await bundled(fault);
    let verdict = "NOT CAUGHT";
    for (const seed of seeds) {
      const { failure } = await simulate(seed, days);
      if (failure?.promise !== fault.breaks) continue;
      verdict = `caught by seed ${seed}, "${failure.promise}": ${failure.how}`;
      caught += 1;
      break;
    }
    console.log(`${fault.name}\n  ${verdict}`);
  }
  return caught > 0 && caught === faults.length;
}

process.exitCode = (await (flags.planted ? catchPlanted() : liveMonths())) ? 0 : 1;
