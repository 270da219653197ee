import { writeExport } from "../../run/export-file.ts";
import { readHomeStore } from "../../run/home/home-store.ts";
import { realWorld } from "../../run/real-world.ts";
import { homeOf } from "../../settings/home.ts";
import { portableSettings } from "../../settings/portable.ts";

export function reportExport(file: string | undefined, withheld: string[]): void {
  if (file !== undefined) console.error(`Wrote ${file}. It holds the stored messages, so keep it private.`);
  if (withheld.length > 0) console.error(`Left out ${withheld.join(", ")}. Add --with-secrets to take them along.`);
}

export async function exportHome(file: string | undefined, { withSecrets }: { withSecrets?: boolean }): Promise<void> {
  const home = homeOf(process.env);
  const order = { file, withSecrets, home, settings: portableSettings(process.env), now: realWorld.now() };
  reportExport(file, await readHomeStore(home, (store) => writeExport(store, order)));
}
