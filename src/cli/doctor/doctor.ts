import colors from "picocolors";
import { describe } from "../../events/errors.ts";
import type { Config } from "../../settings/all.ts";
import { loadConfig } from "../../settings/load.ts";
import { oneLine } from "../terminal.ts";
import { agent, sensors } from "./agent.ts";
import { daemon, fleetServer, privacy, store } from "./basics.ts";
import { channels } from "./channels.ts";
import type { Check, Diagnosis } from "./check.ts";
import { extractor } from "./extractor.ts";
import { models } from "./models.ts";
import { sources } from "./sources.ts";

const CHECKS: Check[] = [
  // They run side by side, and are shown in this order.
  privacy,
  store,
  daemon,
  extractor,
  sources,
  channels,
  agent,
  sensors,
  models,
];

// A fleet's operator has no store, sources, phone or agent: those are each owner's.
const FLEET_CHECKS: Check[] = [privacy, fleetServer, extractor, models];

const MARKS = { ok: colors.green("ok  "), warn: colors.yellow("warn"), fail: colors.red("FAIL") };

const failure = (about: string, error: unknown): Diagnosis[] => [{ about, verdict: "fail", says: describe(error) }];

async function examine(): Promise<Diagnosis[]> {
  let config: Config;
  try {
    config = loadConfig(process.env);
  } catch (error) {
    return failure("Settings", error);
  }
  const found = (config.databaseUrl ? FLEET_CHECKS : CHECKS).map(({ about, run }) =>
    run(config).then(
      (diagnoses) => diagnoses.map((diagnosis) => ({ about, ...diagnosis })),
      (error) => failure(about, error),
    ),
  );
  const says = `Valid. The home is ${config.home}, and the zone ${config.tz}.`;
  return [{ about: "Settings", verdict: "ok", says }, ...(await Promise.all(found)).flat()];
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const diagnoses = await examine();
  const ok = diagnoses.every(({ verdict }) => verdict !== "fail");
  const width = Math.max(...diagnoses.map(({ about }) => about.length));
  const lines = diagnoses.map(
    ({ about, verdict, says }) => `${MARKS[verdict]}  ${about.padEnd(width)}  ${oneLine(says)}`,
  );
  console.log(json ? JSON.stringify({ ok, findings: diagnoses }) : lines.join("\n"));
  if (!ok) process.exitCode = 1;
}
