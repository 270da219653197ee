import { once } from "node:events";
import { connect } from "node:net";
import { isIsolatedHook } from "../../agents/openclaw.ts";
import { checkDriveEvent } from "../../drives/inputs.ts";
import { pacesIn, signalOf } from "../../drives/owner/checklist.ts";
import { withChecks } from "../../drives/owner/checks.ts";
import { describe } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import { pollOnce } from "../../mind/listening/polls.ts";
import {
  agentCommandOf,
  agentUrlOf,
  checklistFrom,
  checksFrom,
  ioOf,
  sensorsFrom,
} from "../../run/daemon/agent-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Config } from "../../settings/all.ts";
import { findProgram } from "../../wire/program.ts";
import { callDaemon } from "../client.ts";
import { openClawFiles } from "../openclaw/files.ts";
import { heartbeatOf } from "../openclaw/heartbeat.ts";
import { oneLine } from "../terminal.ts";
import type { Check, Diagnosis } from "./check.ts";

type Found = Omit<Diagnosis, "about">;

const NO_PENDING_SENSOR =
  "No pending sensor is polled. Unless the agent reports one, Insula cannot see what waits for it, and wakes it to" +
  " look about every 30 minutes by day, as a timer would. Add --pending to insula connect, with a command or an" +
  ' address that gives the count, such as --pending "notmuch count tag:unread". Or connect mail, chats or a' +
  " calendar, and set proactivity to notice.";

/** Only opens a connection, since any request might wake the agent. */
async function reachable({ hostname, port, protocol, host }: URL): Promise<Found> {
  const socket = connect(
    Number(port || (["https:", "wss:"].includes(protocol) ? 443 : 80)),
    hostname.replace(/^\[|\]$/g, ""),
  );
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(5 * SECOND) });
    return { verdict: "ok", says: `Something listens at ${host}. To try a wake, run insula connect again.` };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { verdict: "fail", says: `Nothing answers at ${host} (${code}). Start the agent, or check agentUrl.` };
  } finally {
    socket.destroy();
  }
}

/** OpenClaw's settings may have changed since it was connected. They cannot be seen from another machine. */
function unheardWakes(config: Config): Found[] {
  if (config.agent !== "openclaw" || isIsolatedHook(agentUrlOf(config))) return [];
  try {
    if (!heartbeatOf(openClawFiles(process.env).settings, config.agentId ?? "main").isolatedSession) return [];
  } catch {
    return [];
  }
  const says = "OpenClaw's heartbeat is isolated, so no wake reaches its model. Run: insula connect openclaw";
  return [{ verdict: "fail", says }];
}

async function failedWake(): Promise<Found[]> {
  type Timeline = { wakes: { by: string; state: string; detail: string | null }[] };
  const timeline = await callDaemon<Timeline>("GET", "/api/drives/timeline").catch(() => undefined);
  const last = timeline?.wakes.findLast(({ by, state }) => by === "agent" && state !== "running");
  return last?.detail ? [{ verdict: "warn", says: `The last wake failed (${last.detail}).` }] : [];
}

async function agentIsThere(config: Config): Promise<Found> {
  if (config.agent !== "command") return reachable(new URL(agentUrlOf(config)));
  const [program = ""] = agentCommandOf(config);
  const path = findProgram(program, process.env, config.agentDirectory);
  if (path) return { verdict: "ok", says: `Each wake runs ${path}.` };
  return { verdict: "fail", says: `There is no program ${program}. Give its full path in agentCommand.` };
}

export const agent: Check = {
  about: "Agent",
  async run(config) {
    if (!config.agent) return [{ verdict: "ok", says: "None is connected. To add one, see insula connect --help." }];
    return [await agentIsThere(config), ...unheardWakes(config), ...(await failedWake())];
  },
};

function checklistInShort(text: string): string {
  const paces = pacesIn(text).map(
    (pace) =>
      ` It wakes the agent ${signalOf(pace).replace("_", " ")} for: ${pace.items.map((item) => oneLine(item, 60)).join("; ")}`,
  );
  return `Each wake carries the checklist whole, as it then reads.${paces.join("\n")}`;
}

const seesForItself = (config: Config): boolean =>
  config.proactivity === "notice" &&
  [config.imapUrl, config.calendarUrl, config.beeperToken, config.imessage, config.watchFolder].flat().some(Boolean);

async function tried(listener: Listener, { drives, checks }: Config): Promise<Found> {
  const failed = (detail: string): Found => ({
    verdict: "fail",
    says: `The ${listener.name} cannot be read: ${detail}.`,
  });
  const result = await pollOnce(listener, undefined, realWorld.now());
  if (result.status === "failed") return failed(result.detail);
  if (result.checklist !== undefined) return { verdict: "ok", says: checklistInShort(result.checklist) };
  const readings = result.events.filter((event) => event.type === "reading");
  const [, check] = /^(\S+) check$/.exec(listener.name) ?? [];
  if (check && readings.length === 0)
    return { verdict: "ok", says: `The ${check} check runs, and has nothing to tell.` };
  if (check) return { verdict: "warn", says: `${withChecks(drives, checks)[check]?.check} That wakes the agent.` };
  try {
    for (const reading of readings) checkDriveEvent(reading, drives);
  } catch (error) {
    return failed(describe(error));
  }
  const read = readings.length > 0 ? `reads ${readings.map(({ value }) => +value.toFixed(2))}` : "answers";
  return { verdict: "ok", says: `The ${listener.name} ${read}.` };
}

export const sensors: Check = {
  about: "Sensors",
  async run(config) {
    const listeners = [sensorsFrom, checksFrom, checklistFrom].flatMap((from) => from(config, ioOf(realWorld)));
    const found = await Promise.all(listeners.map((listener) => tried(listener, config)));
    return config.agent && !config.sensors.pending && !seesForItself(config)
      ? [...found, { verdict: "warn", says: NO_PENDING_SENSOR }]
      : found;
  },
};
