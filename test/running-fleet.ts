import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { inject, onTestFinished, vi } from "vitest";
import { MINUTE, utc } from "../src/events/time.ts";
import { Fleet } from "../src/run/fleet/fleet.ts";
import { Minds } from "../src/run/fleet/minds.ts";
import { Owners } from "../src/run/fleet/owners.ts";
import { startWorker } from "../src/run/fleet/worker.ts";
import { realWorld } from "../src/run/real-world.ts";
import { serveFleet } from "../src/server/fleet.ts";
import { loadConfig } from "../src/settings/load.ts";
import { query } from "./peers/postgres.ts";
import { scratchFolder } from "./stand-ins.ts";

export const eventually = (check, timeout = 30_000) => vi.waitFor(check, { timeout, interval: 50 });

/** The operator's environment, with an empty database in the pass's cluster. Owners may reach loopback alone. */
export async function fleetEnv(env = {}) {
  const database = `fleet_${randomUUID().slice(0, 8)}`;
  if (!env.INSULA_DATABASE_URL) await query(inject("postgres"), `create database ${database}`);
  return {
    INSULA_DATABASE_URL: inject("postgres").replace(/postgres$/, database),
    INSULA_FLEET_KEY: "0123456789abcdef0123456789abcdef",
    INSULA_FLEET_ALLOW: "127.0.0.1",
    INSULA_HOME: scratchFolder(),
    INSULA_PORT: "0",
    INSULA_TOKEN: "operator",
    INSULA_TZ: "UTC",
    INSULA_QUIET_HOURS: "off",
    ...env,
  };
}

export const callerOf = (url, token) => async (method, path, body) => {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  const endless = response.headers.get("content-type")?.includes("event-stream");
  const text = endless ? ((await response.body.cancel()) ?? "") : await response.text();
  return { code: response.status, text, body: text.startsWith("{") ? JSON.parse(text) : text };
};

/** A dose whose alert is due at once, for an owner in UTC. */
export function lateDose(title = "Heart pill") {
  const slotAt = Date.now() - 46 * MINUTE;
  return { type: "care", id: "pill", at: utc(slotAt - 5 * MINUTE), title, slots: [utc(slotAt).slice(11, 16)] };
}

export const textFrom = (from, text, id = randomUUID()) => ({
  id,
  at: utc(Date.now()),
  source: "sms",
  thread: from,
  from,
  text,
});

/** A server and workers in this process, each with connections of its own, on the real clock unless `now` stops it. */
export async function runningFleet({ workers = 1, env: given = {}, resolve, now } = {}) {
  const env = await fleetEnv(given);
  const logged = [];
  const line = (fields, msg) => logged.push({ ...fields, msg });
  async function opened() {
    const fleet = new Fleet(
      loadConfig(env),
      { world: now ? { ...realWorld, now: () => now } : realWorld, log: { info: line, warn: line, error: line } },
      resolve,
    );
    onTestFinished(() => fleet.close());
    await fleet.prepare();
    return fleet;
  }
  async function addWorker() {
    const own = await opened();
    const worker = await startWorker(own);
    let stopped: Promise<void>;
    const stop = () => (stopped ??= worker.stop().then(() => own.close()));
    onTestFinished(stop);
    return stop;
  }

  const fleet = await opened();
  const served = await serveFleet(fleet);
  onTestFinished(served.stop);
  await served.begin();
  const owners = new Owners(fleet, await Minds.open(fleet, () => {}));
  for (let count = 0; count < workers; count++) await addWorker();

  return {
    ...served,
    env,
    fleet,
    owners,
    logged,
    addWorker,
    sql: (text, values) => query(env.INSULA_DATABASE_URL, text, values),
    metrics: async () => (await callerOf(served.url, "operator")("GET", "/metrics")).text,
    async add(name, settings = {}) {
      const added = await owners.add(name, async () => settings);
      const call = callerOf(served.url, added.token);
      return {
        ...added,
        call,
        get: async (path) => (await call("GET", path)).body,
        post: (path, body) => call("POST", path, body),
      };
    },
  };
}

/** A command that runs for long, as built. */
export function spawned(env, ...words) {
  const child = spawn(process.execPath, ["dist/cli.js", ...words], { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "close");
  const lines = [];
  createInterface(child.stderr).on("line", (line) =>
    lines.push(line.startsWith("{") ? JSON.parse(line) : { msg: line }),
  );
  const kill = (signal = "SIGKILL") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => kill());
  const said = (msg) =>
    eventually(() => lines.find((line) => line.msg === msg) ?? Promise.reject(new Error(JSON.stringify(lines))));
  return { lines, said, kill, ended };
}
