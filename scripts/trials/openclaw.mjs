// Connects a real OpenClaw gateway to the built Insula as docs/agents.md tells a user to, in both of its heartbeat's
// session modes, and then disconnects it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boostComesBack, isolatedRig, standInModel, until } from "./rig.mjs";

const rig = await isolatedRig("openclaw", { OPENCLAW_NO_AUTO_UPDATE: "1" });
const { home, insula, read } = rig;
const openClaw = (...args) => rig.run(["openclaw", ...args]);
const settings = () => JSON.parse(read(".openclaw/openclaw.json"));
const model = await standInModel(4600, (name, args) => ({ name: "tool_call", input: { id: `insula__${name}`, args } }));

// The active hours leave out one hour that is half a day away, so the trial runs at any time.
const hour = (ahead) => `${String((new Date().getUTCHours() + ahead) % 24).padStart(2, "0")}:00`;
const heartbeat = { every: "45m", activeHours: { start: hour(13), end: hour(12), timezone: "UTC" } };
const standin = {
  baseUrl: "http://127.0.0.1:4600/v1",
  apiKey: "none",
  api: "openai-completions",
  models: ["model", "cheap"].map((id) => ({ id, name: id, contextWindow: 200_000, maxTokens: 4096 })),
};
mkdirSync(join(home, ".openclaw"));
writeFileSync(
  join(home, ".openclaw", "openclaw.json"),
  JSON.stringify({
    gateway: { mode: "local", bind: "loopback", auth: { mode: "token", token: "a-gateway-token-for-this-trial" } },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    browser: { enabled: false },
    plugins: { enabled: false },
    models: { catalogRefresh: { enabled: false }, providers: { standin } },
    agents: { defaults: { model: { primary: "standin/model" }, heartbeat } },
  }),
);

rig.start("gateway", ["openclaw", "gateway"]);
await until("the gateway", async () => (await fetch("http://127.0.0.1:18789/readyz")).ok);
const timer = async () =>
  JSON.parse(await openClaw("cron", "list", "--all", "--json")).jobs.find(({ name }) => name === "heartbeat-main");
const { id } = await until("its heartbeat", timer);
await openClaw("cron", "scratch", id, "--set", "# Checks\n- Any unread mail?\n- Is the greenhouse too warm?");

console.log("\n== In the main session");
const connected = await insula("connect openclaw --yes");
assert.match(connected, /answered a trial wake through Insula's tools/);
assert.ok(connected.includes(`quietHours is ${hour(12)}-${hour(13)}`), "the active hours are taken over");
await openClaw(.../timer off: openclaw (.*)/.exec(connected)[1].split(" "));
assert.equal((await rig.get("/api/drives")).talking_until, null, "a wake is not the owner talking");
const inMain = await boostComesBack(rig, model, "social");
assert.match(inMain.text, /Any unread mail\?/, "the checklist is in the prompt");
assert.match(inMain.text, /as the insula skill says/, "the heartbeat prompt points to the wake");
assert.match(inMain.text, /skills\/insula\/SKILL\.md/, "the skill is offered");

console.log("\n== In an isolated session");
const isolated = JSON.stringify({
  ...settings().agents.defaults.heartbeat,
  isolatedSession: true,
  model: "standin/cheap",
});
await openClaw("config", "set", "agents.defaults.heartbeat", isolated);
assert.match(await insula("doctor", 1), /heartbeat is isolated/);
assert.match(await insula("connect openclaw --yes"), /set up already.*answered a trial wake through.*timer is off/s);
const alone = await boostComesBack(rig, model, "stale");
assert.match(alone.text, /Is the greenhouse too warm\?/);
assert.doesNotMatch(alone.text, /SOCIAL: A boost/, "the session is a fresh one");
assert.equal(alone.model, "cheap", "the heartbeat's own model takes the turn");

console.log("\n== While the owner talks with it");
const hello = { sessionKey: "agent:main:main", message: "Good morning.", idempotencyKey: "hello" };
await openClaw("gateway", "call", "chat.send", "--params", JSON.stringify(hello));
await until("the talking reading", async () => (await rig.get("/api/drives")).talking_until);
console.log("A message to the agent gave the talking reading.");

console.log("\n== With a model that fails");
model.fails = true;
await insula("wake");
await until("the failure", async () => (await rig.get("/api/drives/timeline")).wakes.at(-1).state === "unconfirmed");
assert.match(await insula("doctor"), /The last wake failed \(its model/);
model.fails = false;

console.log("\n== Disconnected");
const token = read(".insula/agents/openclaw.token");
const { agentSecret } = JSON.parse(read(".insula/secrets.json"));
assert.ok(await rig.opensMcp(token));
await insula("disconnect --yes");
assert.ok(!(await rig.opensMcp(token)), "its token has ended");
const { hooks, mcp, agents } = settings();
assert.deepEqual({ hooks, mcp }, { hooks: undefined, mcp: undefined });
assert.deepEqual(agents.defaults.heartbeat, { ...heartbeat, isolatedSession: true, model: "standin/cheap" });
for (const folder of ["skills/insula", "hooks/insula-talking"]) assert.ok(!existsSync(join(home, ".openclaw", folder)));
await until("its own timer", async () => (await timer()).enabled);
assert.ok(![token.trim(), agentSecret].some((secret) => read("insula.log").includes(secret)), "no token is logged");
rig.passed();
