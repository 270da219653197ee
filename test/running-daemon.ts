import { setImmediate as nextTurn } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { utc } from "../src/events/time.ts";
import { realWorld } from "../src/run/real-world.ts";
import { serve } from "../src/server/serve.ts";
import { loadConfig } from "../src/settings/load.ts";
import { agendaOf } from "../src/store/agenda.ts";
import { testExtractor } from "./extractor.ts";
import { scratchFolder } from "./stand-ins.ts";

/** A world whose time passes only when a test says so. `settle` waits for what a timer set going. */
export function virtualWorld(startAt, settle = nextTurn) {
  let [offset, elapsed] = [startAt, 0];
  const timers = new Set();
  return {
    newSecret: realWorld.newSecret,
    now: () => offset + elapsed,
    elapsedMs: () => elapsed,
    after(ms, work) {
      const timer = { at: elapsed + ms, work };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    async pass(ms) {
      const until = elapsed + ms;
      for (;;) {
        await settle();
        const [next] = [...timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        elapsed = next.at;
        next.work();
      }
      elapsed = until;
    },
    /** The wall clock moves and no timer notices, as when the machine sleeps or its clock is set. */
    jump(ms) {
      offset += ms;
    },
  };
}

export async function mcpClient(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

export const overHttp = (url, token) =>
  new StreamableHTTPClientTransport(new URL("/mcp", url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });

/** A tool's JSON answer, or `{ error }` with its text. */
export async function useTool(client, name, input = {}) {
  const { structuredContent, content } = await client.callTool({ name, arguments: input });
  return structuredContent ?? { error: content[0].text };
}

async function isExtracting({ store, now }) {
  const { extract, backlog, syncs, extractorRestsUntil } = await agendaOf(store);
  return (extractorRestsUntil ?? now) <= now && (extract !== null || (backlog !== null && (syncs ?? now) <= now));
}

/**
 * The real daemon, store and server on a virtual clock, in Chicago, with an agent and a phone that record.
 * Pass `agent: undefined` or `phone: undefined` for none. With INSULA_OWNER_CHANNEL, the phone is that channel.
 */
export async function runningDaemon({ start = "2026-03-02T12:00:00-06:00", home = scratchFolder(), env, ...own } = {}) {
  const token = "owner-token";
  const [wakes, pushes, logged] = [[], [], []];
  const world = virtualWorld(Date.parse(start), async () => {
    while (await served.daemon.mind.look(isExtracting).catch(() => false)) await nextTurn();
    await nextTurn();
  });
  const line = (fields, msg) => logged.push({ ...fields, msg });
  const recording = (list) => async (act) => {
    list.push({ ...act, at: utc(world.now()) });
    return { status: "sent" };
  };
  const settings = { INSULA_HOME: home, INSULA_PORT: "0", INSULA_TOKEN: token, INSULA_TZ: "America/Chicago", ...env };
  const served = await serve(
    () => loadConfig(settings),
    { world, log: { info: line, warn: line, error: line } },
    {
      extractor: testExtractor,
      agent: { wake: recording(wakes) },
      ...(!settings.INSULA_OWNER_CHANNEL && { phone: { push: recording(pushes) } }),
      ...own,
    },
  );
  onTestFinished(served.stop);

  async function call(method, path, body, headers) {
    const response = await fetch(served.url + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        connection: "close",
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { code: response.status, body: text.startsWith("{") ? JSON.parse(text) : text };
  }

  let client: Promise<Client>;
  return {
    ...served,
    home,
    token,
    world,
    wakes,
    pushes,
    logged,
    call,
    get: async (path) => (await call("GET", path)).body,
    /** Events are answered for once they are stored. This waits until they are read too. */
    async post(path, body) {
      const answer = await call("POST", path, body);
      if (path === "/api/events") await world.pass(0);
      return answer;
    },
    advanceTo: (time) => world.pass(Date.parse(time) - world.now()),
    async tool(name, input) {
      client ??= mcpClient(overHttp(served.url, token));
      return useTool(await client, name, input);
    },
  };
}
