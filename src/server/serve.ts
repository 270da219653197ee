import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { portOn } from "../port/port.ts";
import { inboundOf } from "../run/daemon/channel-edges.ts";
import { type Daemon, openDaemon } from "../run/daemon/daemon.ts";
import type { Edges, Surroundings } from "../run/daemon/edges.ts";
import { daemonBackend } from "../set-up/backends.ts";
import type { Config } from "../settings/all.ts";
import { changeRunning } from "../settings/change.ts";
import { fileIn, writePrivately } from "../settings/home.ts";
import { ensureOwnerToken, roleOf, whenTokenChanged } from "../settings/tokens.ts";
import { createApp } from "./app.ts";
import { close, listen } from "./listen.ts";
import { metricsOf } from "./metrics.ts";
import { holderOf } from "./web/sign-in.ts";

interface Served {
  url: string;
  daemon: Daemon;
  reload(): Promise<void>;
  stop(): Promise<void>;
}

/** One owner's daemon behind HTTP and MCP. `readConfig` is called again at each reload. */
export async function serve(readConfig: () => Config, surroundings: Surroundings, ownEdges?: Edges): Promise<Served> {
  const { world, log, isExample } = surroundings;
  const config = readConfig();
  const daemon = await openDaemon(config, surroundings, ownEdges);
  const mind = portOn(daemon.mind);
  const server = createServer();
  const address = fileIn(config.home, "address");

  const stopping = new AbortController();

  async function stop(): Promise<void> {
    stopping.abort();
    await close(server, world);
    rmSync(address, { force: true });
    await daemon.stop();
  }

  try {
    let token: string;
    // Whoever held the old token could have made sessions, links and subscriptions with it.
    const takeUpToken = (from: Config) => {
      token = ensureOwnerToken(from, world.newSecret);
      return whenTokenChanged(from.home, token, mind.tokenChanged);
    };
    await takeUpToken(config);
    const reload = async () => {
      const next = { ...readConfig(), host: config.host, port: config.port };
      await daemon.reconfigure(next);
      await takeUpToken(next);
      log.info({}, "settings reloaded");
    };
    const app = createApp({
      async callerFor(presented, userAgent) {
        const role = roleOf(presented, token, config.home);
        return role ? { role, mind } : holderOf(mind, presented, userAgent);
      },
      names: () => daemon.config,
      extractorFolder: () => daemon.config.extractorFolder,
      inbound: async () => ({ mind, ...inboundOf(daemon.config, world) }),
      health: daemon.health,
      metrics: metricsOf(mind, daemon.health),
      reload,
      changeSettings: (_, changes) => changeRunning(changes, readConfig, reload),
      backendOf: async () => daemonBackend(readConfig, (changes) => changeRunning(changes, readConfig, reload), world),
      stopping: stopping.signal,
      world,
      isExample,
      log,
    });
    const url = await listen(server, app, config);
    writePrivately(address, `${url}\n`);
    await daemon.begin();
    return { url, daemon, reload, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
