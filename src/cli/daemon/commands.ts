import type { Command } from "commander";

export function addDaemonCommands(program: Command): void {
  program
    .command("start")
    .description("run the daemon, until it is stopped")
    .action(async () => (await import("./start.ts")).start());

  program
    .command("doctor")
    .description("check the set-up, and say how to mend what is wrong")
    .option("--json", "print the findings as JSON")
    .action(async (flags) => (await import("../doctor/doctor.ts")).doctor(flags));
}
