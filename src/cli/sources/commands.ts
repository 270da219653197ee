import { type Command, Option } from "commander";

export function addSourceCommands(program: Command): void {
  program
    .command("sources")
    .description("show what Insula listens to, and how far a first sync has come")
    .option("--json", "print it as JSON")
    .action(async (flags) => (await import("./page.ts")).showSources(flags));

  program
    .command("import")
    .description("store the messages and calendar entries in exported files")
    .argument("<path...>", "mail, chat exports or calendars, or folders of them")
    .option("--tz <zone>", "the zone of times that state none (default: yours)")
    .addOption(
      new Option("--date-order <order>", "how to read 3/4 in a chat export that does not show it").choices([
        "day-first",
        "month-first",
      ]),
    )
    .option("--json", "print the counts as JSON")
    .action(async (paths, flags) => (await import("./import.ts")).importFiles(paths, flags));
}
