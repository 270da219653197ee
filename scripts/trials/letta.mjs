// Connects a real `letta server` to the built Insula as docs/agents.md tells a user to, and then disconnects it.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "undici";
import { boostComesBack, isolatedRig, standInModel, until } from "./rig.mjs";

const rig = await isolatedRig("letta", {
  INSULA_QUIET_HOURS: "off",
  LETTA_CODE_TELEM: "0",
  LETTA_CODE_OFFLINE: "1",
  DISABLE_AUTOUPDATER: "1",
  LETTA_SKIP_KEYCHAIN_CHECK: "1",
  LMSTUDIO_BASE_URL: "http://127.0.0.1:4600/v1",
});
const { insula, read } = rig;
const model = await standInModel(4600, (name, input) => ({ name, input }));

rig.start("letta", ["letta", "server", "--backend", "local", "--listen", "ws://127.0.0.1:4500"]);
await until("Letta", () => read("letta.log").includes("Listening on"));

// The owner's own client stays connected throughout.
const owner = new WebSocket("ws://127.0.0.1:4500/ws");
owner.addEventListener("message", ({ data }) => appendFileSync(join(rig.home, "frames.log"), `${data}\n`));
await once(owner, "open");
async function ownerSends(command, endsWith) {
  const frames = on(owner, "message", { signal: AbortSignal.timeout(300_000) });
  owner.send(JSON.stringify({ request_id: endsWith, ...command }));
  for await (const [{ data }] of frames) if (JSON.parse(data).type === endsWith) return JSON.parse(data);
}
const create_agent = { body: { name: "Fern", model: "lmstudio/model" }, memfs: false };
const { runtime, error } = await ownerSends(
  { type: "runtime_start", create_agent, conversation_id: "default", mode: "standard" },
  "runtime_start_response",
);
assert.ok(runtime, error);

assert.match(await insula("connect letta --yes"), /answered a trial wake through Insula's tools/);
await boostComesBack(rig, model, "curiosity");

console.log("\n== With a model that calls no tool, and one that fails");
model.usesTools = false;
assert.match(await insula("connect letta --yes", 1), /never called Insula's tool/);
model.fails = true;
assert.match(await insula("connect letta --yes", 1), /its turn stopped with/);
Object.assign(model, { fails: false, usesTools: true });
await boostComesBack(rig, model, "stale");

console.log("\n== While the owner talks with it");
assert.equal((await rig.get("/api/drives")).talking_until, null, "a wake is not the owner talking");
const messages = [{ role: "user", content: "Good morning.", client_message_id: "hello" }];
await ownerSends({ type: "input", runtime, payload: { kind: "create_message", messages } }, "turn_finished");
await until("the talking reading", async () => (await rig.get("/api/drives")).talking_until);
console.log("A message to the agent gave the talking reading.");

console.log("\n== Disconnected");
const token = read(".insula/agents/letta.token");
assert.ok(await rig.opensMcp(token));
await insula("disconnect --yes");
assert.ok(!(await rig.opensMcp(token)), "its token has ended");
assert.match(await insula("doctor"), /None is connected/);
rig.passed();
