#!/usr/bin/env node
// `cli` owns the command line: flags in, text out. `program.ts` lists the commands, and each loads its code only when
// it runs. It reaches an owner's mind through the daemon's routes or through `run`, and never imports the store.
import { CommanderError } from "commander";
import { Unavailable, UsageError } from "../events/errors.ts";
import { outlastingUpgrades } from "./homebrew.ts";
import { program } from "./program.ts";

// A service's file names this path, and a daemon starts its children by it for months.
process.execPath = outlastingUpgrades(process.execPath);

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
