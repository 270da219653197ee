import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { describe, UsageError } from "../events/errors.ts";
import { SECOND } from "../events/time.ts";
import { inboundOf } from "../run/daemon/channel-edges.ts";
import { type Daemon, openDaemon } from "../run/daemon/daemon.ts";
import type { Edges, Surroundings } from "../run/daemon/edges.ts";
import type { World } from "../run/real-world.ts";
import { localUrl } from "../settings/address.ts";
import type { Config } from "../settings/all.ts";
import { changeRunning } from "../settings/change.ts";
import { fileIn, writePrivately } from "../settings/home.ts";
import { ensureOwnerToken, roleOf } from "../settings/tokens.ts";
import { createApp } from "./app.ts";
import { metricsOf } from "./metrics.ts";
import { holderOf } from "./web/sign-in.ts";

const LAST_ANSWERS_MS = SECOND;

interface Served {
  url: string;
  daemon: Daemon;
  reload(): Promise<void>;
  stop(): Promise<void>;
}

async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
    return localUrl(host, (server.address() as AddressInfo).port);
  } catch (cause) {
    const message =
      (cause as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} on ${host} is in use. Stop the program that holds it, or set INSULA_PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${describe(cause)}). Check INSULA_HOST and INSULA_PORT.`;
    throw new UsageError(message, { cause });
  }
}

/** The body limit copies a request of no stated length, such as a DELETE, which only Node's own kind of Request allows. */
function native(request: Request): Request {
  const { url, method, headers } = request;
  if (method === "GET" || method === "HEAD" || headers.has("content-length")) return request;
  return new Request(url, { method, headers, body: request.body, signal: request.signal, duplex: "half" });
}

/** Lets the requests under way be answered, then cuts whatever streams are still open. */
async function close(server: Server, world: World): Promise<void> {
  const callOff = world.after(LAST_ANSWERS_MS, () => server.closeAllConnections());
  await new Promise((resolve) => server.close(resolve));
  callOff();
}

/** One owner's daemon behind HTTP and MCP. `readConfig` is called again at each reload. */
export async function serve(readConfig: () => Config, surroundings: Surroundings, ownEdges?: Edges): Promise<Served> {
  const { world, log, isExample } = surroundings;
  const config = readConfig();
  const daemon = await openDaemon(config, surroundings, ownEdges);
  const server = createServer();
  const address = fileIn(config.home, "address");

  async function stop(): Promise<void> {
    await close(server, world);
    rmSync(address, { force: true });
    await daemon.stop();
  }

  try {
    let token = ensureOwnerToken(config, world.newSecret);
    const reload = async () => {
      const next = { ...readConfig(), host: config.host, port: config.port };
      await daemon.reconfigure(next);
      token = ensureOwnerToken(next, world.newSecret);
      log.info({}, "settings reloaded");
    };
    const app = createApp({
      async callerFor(presented) {
        const role = roleOf(presented, token, config.home);
        return role ? { role, mind: daemon.mind } : holderOf(daemon.mind, presented);
      },
      names: () => daemon.config,
      inbound: () => ({ mind: daemon.mind, ...inboundOf(daemon.config, world) }),
      health: daemon.health,
      metrics: metricsOf(daemon),
      reload,
      changeSettings: (_, changes) => changeRunning(changes, readConfig, reload),
      world,
      isExample,
      log,
    });
    server.on(
      "request",
      getRequestListener((request, env) => app.fetch(native(request), env), { overrideGlobalObjects: false }),
    );
    const url = await listen(server, config);
    writePrivately(address, `${url}\n`);
    await daemon.begin();
    return { url, daemon, reload, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
