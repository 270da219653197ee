import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../stand-ins.ts";

/** A stand-in for osascript, alone in `folder`. It takes its options and reports errors as that does, and runs no AppleScript. */
export function standInOsascript() {
  const folder = scratchFolder();
  const [calls, error] = [join(folder, "calls"), join(folder, "error")];
  const program = `#!${process.execPath}
const fs = require("node:fs");
const { values, positionals } = require("node:util").parseArgs({ options: { e: { type: "string", short: "e" } }, allowPositionals: true });
if (fs.existsSync(${JSON.stringify(error)})) {
  console.error("86:120: execution error: " + fs.readFileSync(${JSON.stringify(error)}));
  process.exit(1);
}
fs.appendFileSync(${JSON.stringify(calls)}, JSON.stringify({ script: values.e, given: positionals }) + "\\n");`;
  writeFileSync(join(folder, "osascript"), program, { mode: 0o755 });
  return {
    folder,
    calls: () =>
      existsSync(calls)
        ? readFileSync(calls, "utf8")
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line))
        : [],
    failWith: (text) => writeFileSync(error, text),
  };
}
