import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inNewHome } from "../../../test/command-line.ts";
import { savedSetting } from "../../settings/load.ts";

function newUser(env = {}) {
  const { home, insula } = inNewHome(env);
  return { home, config: (...args) => insula("config", ...args), saved: (name) => savedSetting(home, name) };
}

test.each([
  ["sensors", '{"pendng": "echo 1"}', 'unknown sensor "pendng"'],
  ["agent", "webhook", "insula config set agentUrl VALUE"],
  ["agent", "command", "insula config set agentCommand VALUE"],
  ["ownerChannel", "ntfy", "insula config set ntfyUrl VALUE"],
  ["model", "openai-compatible/small", "insula config set modelUrl VALUE"],
])("%s %s, with which Insula could not start, is not saved", async (name, value, advice) => {
  const { config, saved } = newUser();
  expect(await config("set", name, value)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(advice) });
  expect(saved(name)).toBeUndefined();
});

test("a setting is taken once what it needs is there, and that is then kept", async () => {
  const { config, saved } = newUser();
  await config("set", "agentUrl", "http://agent.example.com/wake");
  expect(await config("set", "agent", "webhook")).toEqual({ status: 0, stdout: "Saved.\n", stderr: "" });
  expect(await config("unset", "agentUrl")).toMatchObject({ status: 2, stderr: expect.stringContaining("was kept") });
  expect(saved("agentUrl")).toBeDefined();
});

test("what a setting needs may come from the environment", async () => {
  const { config } = newUser({ INSULA_AGENT_URL: "http://agent.example.com/wake" });
  expect(await config("set", "agent", "webhook")).toMatchObject({ status: 0 });
});

test("two faults in the file can be mended one at a time", async () => {
  const { config, home } = newUser();
  writeFileSync(join(home, "settings.json"), JSON.stringify({ agent: "webhook", ownerChannel: "ntfy" }));
  expect(await config("unset", "ownerChannel")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("webhook"),
  });
  expect(await config("unset", "agent")).toMatchObject({ status: 0, stderr: "" });
});
