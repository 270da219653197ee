import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { UsageError } from "../../events/errors.ts";
import { utc } from "../../events/time.ts";
import { backupsIn } from "../../run/home/backups.ts";
import { backUpHome, eraseHome, restoreHome } from "../../run/home/owners-data.ts";
import { realWorld } from "../../run/real-world.ts";
import { homeOf } from "../../settings/home.ts";
import { givenSettings } from "../../settings/load.ts";
import { oneLine } from "../terminal.ts";

interface Flags {
  json?: boolean;
}

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

function isInAFleet(): boolean {
  try {
    return givenSettings(process.env).databaseUrl.value !== undefined;
  } catch {
    // A broken settings file must not stand between an owner and their data.
    return Boolean(process.env.INSULA_DATABASE_URL);
  }
}

function ownHome(): string {
  if (!isInAFleet()) return homeOf(process.env);
  throw new UsageError("INSULA_DATABASE_URL is set, and this works on a home's own store. Use PostgreSQL's tools.");
}

export async function backup(to: string | undefined, { json }: Flags): Promise<void> {
  const path = await backUpHome(ownHome(), to && resolve(to), realWorld.now());
  const bytes = statSync(path).size;
  if (json) return console.log(JSON.stringify({ path, bytes }));
  console.log(`Backed up to ${path} (${megabytes(bytes)}).`);
  console.log("It holds your messages, unencrypted, and none of your settings or passwords.");
  if (to) console.log("Insula will not touch it again: what you later forget or erase stays in this copy.");
}

function listBackups(home: string, { json }: Flags): void {
  const items = backupsIn(home)
    .filter(({ draft }) => !draft)
    .map(({ path, at, occasion }) => ({ path, at: utc(at), occasion, bytes: statSync(path).size }))
    .reverse();
  if (json) console.log(JSON.stringify({ items }));
  else if (items.length === 0) console.log(`There are no backups in ${home}. For one elsewhere: insula restore FILE`);
  else {
    for (const { path, bytes } of items) console.log(`${path}  ${megabytes(bytes)}`);
    console.log("\nNewest first. To put one back, stop Insula and run: insula restore FILE");
  }
}

export async function restore(file: string | undefined, { json }: Flags): Promise<void> {
  const home = ownHome();
  if (file === undefined) return listBackups(home, { json });
  const byName = backupsIn(home).find(({ path }) => path === resolve(home, "backups", file));
  const from = existsSync(file) || !byName ? resolve(file) : byName.path;
  const replaced = await restoreHome(home, from, realWorld.now());
  if (json) return console.log(JSON.stringify({ restored: from, replaced: replaced ?? null }));
  console.log(`Restored ${from}.`);
  console.log("Every browser and surface is signed out. Web Push is off until you turn it on again in Settings.");
  if (replaced) console.log(`The store that it replaced is now ${replaced}.`);
  console.log('It knows nothing of what was said, logged or forgotten since. Run "insula start" to go on.');
}

async function confirm(what: string): Promise<void> {
  if (!process.stdin.isTTY) throw new UsageError(`This would remove ${what}, for good. Add --yes to go ahead.`);
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const typed = await lines.question(`This removes ${what}, for good. Type "erase" to go ahead: `).catch(() => "");
  lines.close();
  if (typed.trim().toLowerCase() !== "erase") throw new UsageError("Nothing was erased.");
}

export async function erase({ keepSettings = false, yes = false }): Promise<void> {
  const home = ownHome();
  if (!existsSync(home)) return console.log(`There is nothing to erase: ${home} does not exist.`);
  const what = `the store${keepSettings ? " and its backups" : ", its backups, the settings and the tokens"} in ${home}`;
  if (!yes) await confirm(what);
  const others = await eraseHome(home, { keepSettings });
  console.log(`Erased ${what}. Copies that you made elsewhere are yours to remove.`);
  if (keepSettings) console.log("At the next start, Insula reads its sources afresh.");
  if (others.length > 0) console.log(`Left, since Insula did not write them: ${oneLine(others.join(", "), 600)}`);
}
