import { describe, UsageError } from "../../events/errors.ts";
import type { SettingName } from "../../settings/all.ts";
import { type OwnSettings, withChanges } from "../../settings/fleet/owner-settings.ts";
import { postgresOn } from "../../store/engines/postgres.ts";
import type { OwnerRow } from "../../store/fleet/owners.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { type ExportHeader, importInto } from "../../store/keeping/portable.ts";
import { edgesFrom } from "../daemon/edges.ts";
import { type ExportOrder, linesOfExport, writeExport } from "../export-file.ts";
import type { Fleet } from "./fleet.ts";
import { rowIn } from "./minds.ts";
import type { Owners } from "./owners.ts";

/** These work only with others, so they are tried after the rest. */
const LAST = ["agent", "ownerChannel"];

/** The settings that can come along, under those that the operator gives, and why each of the others cannot. */
async function fitting(fleet: Fleet, owners: Owners, row: OwnerRow, from: ExportHeader, given: OwnSettings) {
  const leftOut = from.withheld
    .filter((name) => !(name in given))
    .map((name) => `${name}: the export does not hold it.`);
  const names = Object.keys(from.settings).filter((name) => !(name in given));
  let brought: OwnSettings = {};
  for (const name of names.sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b)) as SettingName[]) {
    try {
      const next = withChanges(brought, { [name]: from.settings[name] });
      owners.check(row, next, [name]);
      const config = LAST.includes(name) && fleet.settings.configOf(row, withChanges(next, given));
      if (config) await edgesFrom(config, fleet.surroundings, fleet.closing, fleet.io);
      brought = next;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      leftOut.push(`${name}: ${describe(error)}`);
    }
  }
  return { settings: { ...brought, ...given }, leftOut };
}

/** Adds an owner with all that an export holds, or adds nothing. */
export async function importOwner(fleet: Fleet, owners: Owners, name: string, file: string, given: OwnSettings) {
  let report = { rows: 0, leftOut: [] as string[] };
  const added = await owners.add(name, async (store) => {
    const { rows, ...heading } = await importInto(store, linesOfExport(file));
    const { settings, leftOut } = await fitting(fleet, owners, await rowIn(store), heading, given);
    report = { rows, leftOut };
    return settings;
  });
  return { ...added, ...report };
}

/** Takes no lock, so the owner is stepped meanwhile. Returns the settings that were withheld. */
export function exportOwner(fleet: Fleet, row: OwnerRow, order: Omit<ExportOrder, "settings">): Promise<string[]> {
  const own = fleet.settings.read(row);
  const settings = { ...own, tz: fleet.settings.configOf(row, own).tz };
  // Whoever reads the export may be slow.
  return postgresOn(fleet.pool({ max: 1, idle_in_transaction_session_timeout: 0 }))
    .transaction()
    .setIsolationLevel("repeatable read")
    .execute((db) => writeExport(storeOf(db, row.owner), { ...order, settings }));
}
