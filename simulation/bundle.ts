import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import type { PlantedFault } from "./planted.ts";

/** Throws when the source has moved on, since a fault that was never planted would prove nothing. */
export function withFault({ name, file, right, wrong }: PlantedFault): string {
  const source = readFileSync(file, "utf8");
  if (source.split(right).length !== 2)
    throw new Error(`"${name}" no longer fits ${file}. Mend its entry in simulation/planted.ts.`);
  return source.replace(right, wrong);
}

const planting = (fault: PlantedFault): Plugin => ({
  name: "planting",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) =>
      path === resolve(fault.file) ? { contents: withFault(fault), loader: "ts" } : undefined,
    ),
});

const SOCKETS = resolve("simulation/world/sockets.ts");

/** Each module that `sockets.ts` stands in for, with the files in which it does. */
const UNPLUGGED: [module: RegExp, importer: RegExp][] = [
  [/^imapflow$/, /./],
  [/^node:child_process$/, /src.models.encoder./],
  [/^node:timers\/promises$/, /src.(sources|store|mind)./],
];

const unplugging: Plugin = {
  name: "unplugging",
  setup({ onResolve }) {
    for (const [filter, within] of UNPLUGGED)
      onResolve({ filter }, ({ importer }) => (within.test(importer) ? { path: SOCKETS } : undefined));
  },
};

let bundles = 0;

/** The simulation and the source as they stand, in one piece: no `import()` then waits for a file, so a run repeats. */
export async function bundled(fault?: PlantedFault): Promise<typeof import("./month.ts")> {
  bundles += 1;
  const outfile = resolve(`node_modules/.cache/simulation/${process.pid}-${bundles}.mjs`);
  await build({
    entryPoints: ["simulation/month.ts"],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [unplugging, ...(fault ? [planting(fault)] : [])],
  });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}
