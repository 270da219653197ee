import { poolOn, postgresOn } from "../src/store/engines/postgres.ts";
import { migrateFleet } from "../src/store/fleet/tables.ts";
import { realPostgres } from "./peers/postgres.ts";

/** One cluster for the whole PostgreSQL pass. Households share its first database, each as an owner of their own. */
export default async function setup({ provide }) {
  const cluster = await realPostgres(["fsync=off", "max_connections=300"]);
  const db = postgresOn(poolOn(cluster.urlOf("postgres"), {}));
  await migrateFleet(db).finally(() => db.destroy());
  provide("postgres", cluster.urlOf("postgres"));
  return cluster.remove;
}
