import { Command } from "commander";
import { VERSION } from "../settings/version.ts";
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

/** Every command and flag. Loading this parses nothing. */
export const program = new Command("insula")
  .description("The part of an assistant that runs when nobody is talking to it.")
  .version(VERSION, "--version", "show the version")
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
