import { type Command, Option } from "commander";
import { timeZoneNamed } from "../events/time.ts";
import type { ReadOptions } from "../readers/read-paths.ts";

export interface FileFlags {
  owner?: string[];
  tz?: string;
  dateOrder?: ReadOptions["dateOrder"];
}

/** Adds the flags of every command that reads files. */
export const withFileFlags = (command: Command): Command =>
  command
    .option(
      "--owner <who>",
      "an address, number or name of yours; repeat it for each",
      (who: string, earlier: string[] = []) => [...earlier, who],
    )
    .option("--tz <zone>", "your time zone, like America/Chicago (default: this machine's)")
    .addOption(
      new Option("--date-order <order>", "how to read 3/4 in a chat export that does not show it").choices([
        "day-first",
        "month-first",
      ]),
    );

/** Throws a UsageError for a zone that does not exist. */
export function readOptionsFrom({ tz, dateOrder }: FileFlags): ReadOptions {
  const zone = tz ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  return { zone: timeZoneNamed(zone, "--tz"), dateOrder };
}
