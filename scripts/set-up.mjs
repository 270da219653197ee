// Lets `npm start`, `npm test` and `npm install -g .` work in a fresh clone: installs what is missing, then builds.
import { execSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// `prepare` also runs at the end of an install, which may just have rewritten the lock file.
const isInstalled =
  process.env.npm_lifecycle_event === "prepare"
    ? existsSync("node_modules/esbuild")
    : changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json");

if (isInstalled) {
  await import("./build.mjs");
} else {
  console.error("Installing dependencies. On Node 20, SQLite may compile for a minute or two.");
  // `npm ci` builds too, through `prepare`. The flags undo those that a global install hands down.
  execSync("npm ci --include=dev --global=false --location=project --prefix .", { stdio: ["ignore", 2, 2] });
}
