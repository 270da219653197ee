import type { Command } from "commander";

export function addDataCommands(program: Command): void {
  program
    .command("export")
    .description("write all of your data and settings as JSON Lines")
    .argument("[file]", "(default: standard output)")
    .option("--with-secrets", "also write the settings that hold passwords and tokens")
    .action(async (file, flags) => (await import("./export.ts")).exportHome(file, flags));
}
