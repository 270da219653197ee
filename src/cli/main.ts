#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { Unavailable, UsageError } from "../events/errors.ts";
import { addAppCommands } from "./app/commands.ts";
import { addConnectCommand } from "./connect/command.ts";
import { addDaemonCommands } from "./daemon/commands.ts";
import { addDataCommands } from "./data/commands.ts";
import { addEvalCommands } from "./eval.ts";
import { addFleetCommands } from "./fleet/commands.ts";
import { addInitCommand } from "./init/command.ts";
import { addMindCommands } from "./mind/commands.ts";
import { addReadCommand } from "./read.ts";
import { addReplayCommands } from "./replay/command.ts";
import { addSourceCommands } from "./sources/commands.ts";
import { addTodayCommands } from "./today/commands.ts";

const program = new Command("insula")
  .description("The part of an assistant that runs when nobody is talking to it.")
  .showHelpAfterError("Add --help to see what it takes.")
  .exitOverride();

addInitCommand(program);
addReplayCommands(program);
addReadCommand(program);
addEvalCommands(program);
addTodayCommands(program);
addAppCommands(program);
addDaemonCommands(program);
addSourceCommands(program);
addDataCommands(program);
addFleetCommands(program);
addMindCommands(program);
addConnectCommand(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof UsageError || error instanceof Unavailable) {
    console.error(`insula: ${error.message}`);
    process.exitCode = 2;
  } else {
    throw error;
  }
}
