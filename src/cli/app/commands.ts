import { Argument, type Command } from "commander";

export function addAppCommands(program: Command): void {
  program
    .command("open")
    .description("sign a browser or a phone in to the app, or make a link to a surface")
    .addArgument(new Argument("[what]", "what to open").choices(["app", "screen", "hub", "widget"]).default("app"))
    .option("--sign-out", "end every session and link")
    .option("--json", "print JSON")
    .action(async (what, flags) => (await import("./open.ts")).open(what, flags));
}
