import { parseArgs } from "node:util";
import { isRoot, TRIALS } from "./disks.ts";
import { killUnderLoad } from "./kills.ts";

const { values: flags } = parseArgs({
  options: { kills: { type: "string", default: "100" }, only: { type: "string" } },
});

const kills = {
  name: "it is killed under load",
  trial: async () => [JSON.stringify(await killUnderLoad(Number(flags.kills), console.error))],
  mounts: false,
};

for (const { name, trial, mounts } of [...TRIALS, kills]) {
  if (!name.includes(flags.only ?? "")) continue;
  if (mounts && !(isRoot && process.platform === "linux")) {
    console.log(`NOT TRIED: ${name}. Mounting a small disk takes root, on Linux.`);
    continue;
  }
  try {
    console.log([`passed: ${name}`, ...(await trial())].join("\n  "));
  } catch (error) {
    console.log(`FAILED: ${name}`, error);
    process.exitCode = 1;
  }
}
