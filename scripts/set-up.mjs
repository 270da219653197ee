// Lets `npm start` and `npm test` work in a fresh clone: installs when the lock file is newer, then builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  console.error("Installing dependencies. On Node 20, SQLite may compile for a minute or two.");
  // `npm ci` builds too, through `prepare`.
  execSync("npm ci --include=dev", { stdio: ["ignore", 2, 2] });
} else {
  await import("./build.mjs");
}
