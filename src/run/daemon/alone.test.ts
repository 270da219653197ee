import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/stand-ins.ts";

const LIST_AT_EXIT = `import { createRequire } from "node:module"; import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(1, Object.keys(createRequire(process.execPath).cache).join(" ")));`;

test("one owner's daemon loads none of a fleet's libraries", async () => {
  const args = ["--import", `data:text/javascript,${encodeURIComponent(LIST_AT_EXIT)}`, "dist/cli.js", "start"];
  const daemon = spawn(process.execPath, args, { env: { INSULA_HOME: scratchFolder(), INSULA_PORT: "0" } });
  onTestFinished(() => void daemon.kill("SIGKILL"));
  await once(daemon.stderr, "data");
  daemon.kill();
  const loaded = await text(daemon.stdout);
  expect(loaded).toMatch(/node_modules\/pino\//);
  expect(loaded).not.toMatch(/node_modules\/(pg|graphile-worker|undici|ipaddr\.js)\//);
});
