import type { Command } from "commander";

const data = () => import("./data.ts");

export function addDataCommands(program: Command): void {
  program
    .command("backup")
    .description("copy the store, with the daemon running or not")
    .argument("[path]", "a new file, or a folder (default: the home's backups)")
    .option("--json", "print JSON")
    .action(async (path, flags) => (await data()).backup(path, flags));

  program
    .command("restore")
    .description("put a backup in the store's place")
    .argument("[file]", "without one, the home's backups are listed")
    .option("--json", "print JSON")
    .action(async (file, flags) => (await data()).restore(file, flags));

  program
    .command("export")
    .description("write all of your data and settings as JSON Lines")
    .argument("[file]", "(default: standard output)")
    .option("--with-secrets", "also write the settings that hold passwords and tokens")
    .action(async (file, flags) => (await import("./export.ts")).exportHome(file, flags));

  program
    .command("erase")
    .description("remove the store, its backups, the settings and the tokens, for good")
    .option("--keep-settings", "leave the settings and the tokens")
    .option("--yes", "do not ask")
    .action(async (flags) => (await data()).erase(flags));
}
