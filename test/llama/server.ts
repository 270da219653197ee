import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { settingsFrom } from "../../src/settings/load.ts";
import { freePort, running } from "../peers/peer.ts";
import { io, scratchFolder } from "../stand-ins.ts";
import { GGUF, program } from "./set-up.ts";

const KEY = "llama-key";
// So small a model often never stops, and one thread writes slowly.
const MOST_TOKENS = 48;

/** A real llama-server on loopback, on one thread, with a record of each exchange. */
export async function realLlama() {
  const [port, log] = [await freePort(), join(scratchFolder(), "log")];
  const args = Object.entries({
    model: GGUF,
    host: "127.0.0.1",
    port,
    "api-key": KEY,
    "log-file": log,
    "chat-template-file": "test/llama/tools.jinja",
    "ctx-size": 4096,
    // Any warmer, and it seldom begins a call.
    temp: 0.3,
    threads: 1,
    parallel: 1,
    seed: process.env.SEED ?? 1,
  }).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  await running(program("llama-server"), ["--jinja", ...args], port);
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/health`)).ok, { timeout: 120_000 }).toBe(true);

  const exchanges = [];
  async function recording(address, init) {
    const body = { ...JSON.parse(init.body), max_tokens: MOST_TOKENS };
    const reply = await fetch(address, { ...init, body: JSON.stringify(body) });
    exchanges.push({ body, code: reply.status, answer: await reply.clone().text() });
    return reply;
  }
  return {
    url,
    exchanges,
    headers: { authorization: `Bearer ${KEY}` },
    io: { ...io, fetch: recording },
    config: (more) => settingsFrom({ model: "llama.cpp/default", modelUrl: url, modelKey: KEY, ...more }),
    log: () => readFileSync(log, "utf8"),
  };
}
