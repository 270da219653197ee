import type { Command } from "commander";

const owners = () => import("./owners.ts");

const OWNER = ["<owner>", "a name or an id"] as const;
const JSON_FLAG = ["--json", "print JSON"] as const;

const withSettings = (command: Command) =>
  command
    .argument("[setting=value...]", "like quietHours=23:00-06:00; - as a value reads it from standard input")
    .option("--tz <zone>", "the owner's time zone")
    .option("--proactivity <level>", "off, shadow or notice")
    .option(...JSON_FLAG);

export function addFleetCommands(program: Command): void {
  program
    .command("worker")
    .description("step a fleet's owners and run their jobs, until it is stopped")
    .action(async () => (await import("./processes.ts")).work());

  const fleet = program.command("owners").description("manage a fleet's owners");
  withSettings(fleet.command("add").argument("<name>"))
    .description("add an owner, and print their token")
    .action(async (name, pairs, flags) => (await owners()).add(name, pairs, flags));
  fleet
    .command("list", { isDefault: true })
    .description("show every owner")
    .option(...JSON_FLAG)
    .action(async (flags) => (await owners()).list(flags));
  withSettings(fleet.command("set").argument(...OWNER))
    .description("change an owner's settings, and show them; an empty value unsets one")
    .action(async (name, pairs, flags) => (await owners()).set(name, pairs, flags));
  fleet
    .command("rotate-token")
    .description("give an owner a new token, in place of the old")
    .argument(...OWNER)
    .option("--agent", "their agent's token, which opens /mcp alone")
    .option(...JSON_FLAG)
    .action(async (name, flags) => (await owners()).rotateToken(name, flags));
  fleet
    .command("rotate-key")
    .description("move every owner from INSULA_FLEET_OLD_KEY to INSULA_FLEET_KEY, while the fleet runs")
    .option("--leaked", "also replace the secrets that sign buttons, Web Push and webhooks")
    .option(...JSON_FLAG)
    .action(async (flags) => (await owners()).moveToKey(flags));
  fleet
    .command("remove")
    .description("delete an owner and all of their data, for good")
    .argument(...OWNER)
    .option(...JSON_FLAG)
    .action(async (name, flags) => (await owners()).remove(name, flags));
  withSettings(fleet.command("import").argument("<name>").argument("<file>"))
    .description("add an owner with all that insula export wrote")
    .action(async (name, file, pairs, flags) => (await owners()).importFrom(name, file, pairs, flags));
  fleet
    .command("export")
    .description("write one owner's data and settings, as insula export does")
    .argument(...OWNER)
    .argument("[file]", "(default: standard output)")
    .option("--with-secrets", "also write the settings that hold passwords and tokens")
    .action(async (name, file, flags) => (await owners()).exportTo(name, file, flags));
}
