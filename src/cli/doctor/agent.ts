import { once } from "node:events";
import { connect } from "node:net";
import { checkCause } from "../../drives/feel.ts";
import { describe } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import type { Listener } from "../../mind/listening/listener.ts";
import { pollOnce } from "../../mind/listening/polls.ts";
import { agentCommandOf, agentUrlOf, reachOf, sensorsFrom } from "../../run/daemon/agent-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Config } from "../../settings/all.ts";
import { findProgram } from "../../wire/program.ts";
import type { Check, Finding } from "./check.ts";

type Found = Omit<Finding, "about">;

const NO_PENDING_SENSOR =
  "No pending sensor is polled. Unless the agent reports one, Insula cannot see what waits for it, and wakes it to" +
  " look about every 30 minutes by day, as a timer would. Add --pending to insula connect, with a command or an" +
  ' address that gives the count, such as --pending "notmuch count tag:unread".';

/** Only opens a connection, since any request might wake the agent. */
async function reachable({ hostname, port, protocol, host }: URL): Promise<Found> {
  const socket = connect(Number(port || (protocol === "https:" ? 443 : 80)), hostname.replace(/^\[|\]$/g, ""));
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

export const agent: Check = {
  about: "Agent",
  async run(config) {
    if (!config.agent) return [{ verdict: "ok", says: "None is connected. To add one, see insula connect --help." }];
    if (config.agent !== "command") return [await reachable(new URL(agentUrlOf(config)))];
    const [program = ""] = agentCommandOf(config);
    const path = findProgram(program, process.env, config.agentDirectory);
    if (path) return [{ verdict: "ok", says: `Each wake runs ${path}.` }];
    return [{ verdict: "fail", says: `There is no program ${program}. Give its full path in agentCommand.` }];
  },
};

async function tried(listener: Listener, { drives }: Config): Promise<Found> {
  const failed = (detail: string): Found => ({
    verdict: "fail",
    says: `The ${listener.name} cannot be read: ${detail}.`,
  });
  const heard = await pollOnce(listener, undefined, realWorld.now());
  if (heard.status === "failed") return failed(heard.detail);
  const readings = heard.events.filter((event) => event.type === "reading");
  try {
    for (const reading of readings) checkCause(reading, drives);
  } catch (error) {
    return failed(describe(error));
  }
  return { verdict: "ok", says: `The ${listener.name} reads ${readings.map(({ value }) => +value.toFixed(2))}.` };
}

export const sensors: Check = {
  about: "Sensors",
  async run(config) {
    const found = await Promise.all(sensorsFrom(config, reachOf(realWorld)).map((listener) => tried(listener, config)));
    return config.agent && !config.sensors.pending ? [...found, { verdict: "warn", says: NO_PENDING_SENSOR }] : found;
  },
};
