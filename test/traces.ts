import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { OWNED } from "../src/store/keeping/owned.ts";
import { rowsOf } from "../src/store/rows.ts";

const FIND = `const [text, ...files] = process.argv.slice(1);
  console.log(JSON.stringify(files.map((file) => fs.readFileSync(file, "latin1").toLowerCase().includes(text))))`;

/** The files under a folder whose bytes hold a text. Another process reads them: closing one here would drop our locks. */
export function filesHolding(folder, text) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const run = spawnSync(process.execPath, ["-e", FIND, text, ...names.map((name) => join(folder, name))]);
  const held = JSON.parse(run.stdout);
  return names.filter((_, index) => held[index]).sort();
}

/** The tables in which one of an owner's rows holds a text. */
export async function tablesHolding({ store }, text) {
  const holding = [];
  for (const table of Object.keys(OWNED))
    if (JSON.stringify(await rowsOf(store, table).selectAll().execute()).includes(text)) holding.push(table);
  return holding;
}
