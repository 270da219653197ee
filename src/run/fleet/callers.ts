import { digest } from "../../settings/tokens.ts";
import { noteUse, passWith } from "../../store/app/passes.ts";
import { enrolled, ownerWithToken } from "../../store/fleet/owners.ts";
import { type FleetDatabase, storeOf } from "../../store/fleet/tables.ts";
import type { Minds } from "./minds.ts";

/** Whose token or pass this is, among every owner's, and of what kind. A pass's use is noted. */
export async function whoHolds(db: FleetDatabase, token: string, now: number, device: string | null) {
  const row = await ownerWithToken(db, digest(token));
  if (row) return { owner: row.owner, kind: row.isOwn ? ("owner" as const) : ("agent" as const) };
  const pass = await passWith({ db }, token, now);
  if (pass && !pass.usedLately) await noteUse({ db }, token, now, device).catch(() => {});
  return pass && { owner: pass.owner, kind: pass.kind };
}

/** Undefined when there is no such owner. */
export async function configOf(db: FleetDatabase, minds: Minds, owner: string) {
  const row = await enrolled(storeOf(db, owner));
  return row && (await minds.of(row)).config;
}
