import { execFile } from "node:child_process";
import { scratchFolder } from "./stand-ins.ts";

/** Runs the built command line with only these variables, while the test's own servers go on answering. */
export const insulaWith =
  (env) =>
  (...args) =>
    new Promise((resolve) =>
      execFile(
        process.execPath,
        ["dist/cli.js", ...args],
        { env: { NO_COLOR: "1", PATH: "/nonexistent", ...env } },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );

/** The command line in an empty home, with no daemon to find. */
export function inNewHome(env) {
  const home = scratchFolder();
  return { home, insula: insulaWith({ HOME: home, INSULA_HOME: home, INSULA_PORT: "0", ...env }) };
}
