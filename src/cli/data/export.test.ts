import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { linesOfExport } from "../../run/export-file.ts";

const insula = (env, ...args) => spawnSync(process.execPath, ["dist/cli.js", ...args], { env, encoding: "utf8" });

test("an export is made beside a running daemon or without one, and holds a password only when asked to", async () => {
  const daemon = await runningDaemon();
  const message = { id: "m1", at: "2026-03-02T18:00:00Z", source: "sms", thread: "t", from: "Sam", text: "Hello" };
  await daemon.post("/api/events", message);
  const env = { INSULA_HOME: daemon.home, INSULA_TOKEN: "t0ken", INSULA_NTFY_URL: "https://ntfy.example.com/hush" };
  const file = join(scratchFolder(), "dana.jsonl");

  expect(insula(env, "export", file).stderr).toMatch(/Left out ntfyUrl/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, "utf8")).not.toMatch(/hush|t0ken/);
  const lines = [];
  for await (const line of linesOfExport(file)) lines.push(JSON.parse(line));
  expect(lines.find(({ table }) => table === "messages").row).toMatchObject({ id: "m1", text: "Hello" });

  await daemon.stop();
  const { stdout } = insula(env, "export", "--with-secrets");
  expect(JSON.parse(stdout.split("\n")[0]).settings).toEqual({ tz: expect.any(String), ntfyUrl: env.INSULA_NTFY_URL });
  expect(insula(env, "export", join(file, "below")).stderr).toMatch(/^insula: Cannot write/);
  expect(insula({ INSULA_HOME: scratchFolder() }, "export").stderr).toMatch(/There is no store/);
});
