import { createServer } from "node:http";
import { Unavailable, UsageError } from "../events/errors.ts";
import type { MindPort } from "../port/port.ts";
import { portOn } from "../port/port.ts";
import { inboundOf } from "../run/daemon/channel-edges.ts";
import { configOf, whoHolds } from "../run/fleet/callers.ts";
import type { Fleet } from "../run/fleet/fleet.ts";
import { fleetMetrics } from "../run/fleet/metrics.ts";
import { Minds, OwnerRemoved } from "../run/fleet/minds.ts";
import { announcer, newsOf } from "../run/fleet/news.ts";
import { Owners } from "../run/fleet/owners.ts";
import { fleetPort } from "../run/fleet/port.ts";
import { fleetBackend } from "../set-up/backends.ts";
import { digest, ensureOwnerToken } from "../settings/tokens.ts";
import { createApp } from "./app.ts";
import { close, listen } from "./listen.ts";
import { Refusal } from "./refusals.ts";
import { deviceOf } from "./web/devices.ts";
import { callerRoleOf } from "./web/sign-in.ts";

const MOST_CALLS_AT_ONCE = 32;
const AWAY = "The database cannot be reached. Try again shortly.";

/** An owner's calls take turns, so a flood would only pile up here. */
function admitting() {
  const underWay = new Map<string, number>();
  return async <Result>(owner: string, call: () => Promise<Result>): Promise<Result> => {
    const before = underWay.get(owner) ?? 0;
    if (before >= MOST_CALLS_AT_ONCE) throw new Refusal("busy", `Send ${MOST_CALLS_AT_ONCE} requests at once at most.`);
    underWay.set(owner, before + 1);
    try {
      return await call();
    } catch (error) {
      throw error instanceof OwnerRemoved ? new Refusal("unauthorized", error.message) : error;
    } finally {
      const left = (underWay.get(owner) ?? 1) - 1;
      if (left > 0) underWay.set(owner, left);
      else underWay.delete(owner);
    }
  };
}

/** Every owner's mind behind the daemon's own routes. It answers 503 until `begin`, which needs a prepared database. */
export async function serveFleet(fleet: Fleet) {
  const { config, db, surroundings } = fleet;
  const { world, log } = surroundings;
  const operator = digest(ensureOwnerToken(config, world.newSecret));
  const news = newsOf(fleet);
  const minds = await Minds.open(fleet, announcer(fleet));
  const admit = admitting();
  let begun = false;

  function database() {
    if (begun) return db;
    throw new Unavailable(AWAY);
  }

  function mindOf(owner: string): MindPort {
    const access = fleetPort(fleet, minds, owner, (watcher) => news.watch(owner, watcher));
    return portOn({
      ...access,
      receive: (events, options) => admit(owner, () => access.receive(events, options)),
      look: (work) => admit(owner, () => access.look(work)),
      change: (work) => admit(owner, () => access.change(work)),
    });
  }

  const app = createApp({
    async callerFor(token, userAgent) {
      const holder = await whoHolds(database(), token, world.now(), deviceOf(userAgent));
      return holder && { role: callerRoleOf(holder.kind), mind: mindOf(holder.owner) };
    },
    // The operator is nobody's owner, so this mind is no one's.
    operatorFor: async (token) => (digest(token) === operator ? { role: "owner", mind: mindOf("") } : undefined),
    names: () => config,
    extractorFolder: () => config.extractorFolder,
    async inbound(owner = "") {
      const own = await configOf(database(), minds, owner);
      return own && config.fleetKey ? { mind: mindOf(owner), ...inboundOf(own, world) } : undefined;
    },
    health: () => (news.isConnected() ? { ok: true } : { ok: false, problem: AWAY }),
    metrics: () => fleetMetrics(database(), world.now()),
    // An owner's settings are read with every call.
    reload: async () => {},
    async changeSettings(mind, changes) {
      const capUsd = (await mind.preferences()).dailyCapUsd;
      // The money is the operator's.
      const { dailyCapUsd = capUsd, ...others } = changes;
      if (dailyCapUsd !== capUsd) throw new UsageError("Only whoever runs this server can change the daily cap.");
      await new Owners(fleet, minds).set(await mind.owner(), others);
    },
    backendOf: (owner) => fleetBackend(fleet, new Owners(fleet, minds), owner),
    stopping: fleet.closing,
    isShared: true,
    world,
    log,
  });

  const server = createServer();
  return {
    url: await listen(server, app, config),
    routes: app.routes,
    async begin() {
      await news.listen();
      begun = true;
    },
    stop: () => close(server, world),
  };
}
