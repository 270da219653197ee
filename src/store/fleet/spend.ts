import { DAY } from "../../events/time.ts";
import { type FleetDatabase, fleetIn } from "./tables.ts";

const dayAt = (at: number) => Math.floor(at / DAY);

/** Adds to the fleet's spend on a UTC day. False, with nothing added, when the sum would pass `mostMicros`. */
export async function charge(db: FleetDatabase, at: number, micros: number, mostMicros: number): Promise<boolean> {
  if (micros > mostMicros) return false;
  const added = await fleetIn(db)
    .insertInto("fleet_spend")
    .values({ day: dayAt(at), micros })
    .onConflict((conflict) =>
      conflict
        .column("day")
        .doUpdateSet((eb) => ({ micros: eb("fleet_spend.micros", "+", micros) }))
        .where("fleet_spend.micros", "<=", mostMicros - micros),
    )
    .returning("day")
    .executeTakeFirst();
  return added !== undefined;
}

export async function fleetSpentMicros(db: FleetDatabase, at: number): Promise<number> {
  const today = fleetIn(db).selectFrom("fleet_spend").select("micros").where("day", "=", dayAt(at));
  return (await today.executeTakeFirst())?.micros ?? 0;
}
