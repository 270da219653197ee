import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { hookUrl, isIsolatedHook } from "../../../agents/openclaw.ts";
import { UsageError } from "../../../events/errors.ts";
import { givenSettings } from "../../../settings/load.ts";
import { findProgram } from "../../../wire/program.ts";
import { type OpenClawSettings, openClawFiles } from "../../openclaw/files.ts";
import { heartbeatOf, isOff, ON_WAKE, OTHERWISE, quietHoursOf } from "../../openclaw/heartbeat.ts";
import type { ConnectPlanner, ConnectRequest } from "../plan.ts";
import { connectionOf, valueAt } from "../record.ts";
import { skillChange } from "../skill.ts";
import { checklistLink } from "./checklist.ts";
import { type ShownEdit, settingsChange } from "./patch.ts";
import { talkingHook } from "./talking.ts";

function agentIdIn({ agents }: OpenClawSettings, asked: string | undefined): string {
  const entries = Object.entries(agents?.entries ?? {});
  const ids = entries.length > 0 ? entries.map(([id]) => id) : ["main"];
  const id = asked ?? (ids.length === 1 ? ids[0] : entries.find(([, entry]) => entry.default)?.[0]);
  if (id && ids.includes(id)) return id;
  throw new UsageError(`Say which of OpenClaw's agents to wake with --id: ${ids.join(", ")}.`);
}

/** The token that its hooks have already is kept, since other callers may hold it. */
function hookTokenIn({ hooks }: OpenClawSettings, { secret, before, io, newSecret }: ConnectRequest): string {
  if (!hooks?.token) return secret ?? newSecret();
  const variable = /^\$\{(\w+)\}$/.exec(hooks.token)?.[1];
  const token = hooks.token.includes("${") ? (secret ?? io.env[variable ?? ""] ?? before.agentSecret) : hooks.token;
  if (token) return token;
  throw new UsageError("OpenClaw takes its hooks.token from a variable. Put that value in INSULA_AGENT_SECRET.");
}

function editsTo(settings: OpenClawSettings, id: string, hookToken: string, { mcp }: ConnectRequest): ShownEdit[] {
  const { hooks = {} } = settings;
  const allowed = hooks.allowedAgentIds;
  const { prompt, path } = heartbeatOf(settings, id);
  const server = { url: mcp.url, transport: "streamable-http", headers: { Authorization: `Bearer ${mcp.token}` } };
  const held: Record<string, unknown> = { ...Object(settings.mcp?.servers?.insula) };
  const edits: ShownEdit[] = [
    { path: ["hooks", "enabled"], value: true, was: hooks.enabled },
    { path: ["hooks", "token"], value: hooks.token || hookToken, was: hooks.token, shown: "a new secret" },
    {
      path: ["hooks", "allowedAgentIds"],
      // Hooks that are in use already may be waking other agents.
      value: (allowed ? allowed.includes(id) || allowed.includes("*") : hooks.enabled)
        ? allowed
        : [...(allowed ?? []), id],
      was: allowed,
    },
    {
      path: ["mcp", "servers", "insula"],
      value: server,
      was: { url: held.url, transport: held.transport, headers: held.headers },
      shown: `${mcp.url}, with the agent's token`,
    },
    {
      path: [...path, "prompt"],
      value: prompt?.includes("Insula") ? prompt : `${ON_WAKE} ${prompt ?? OTHERWISE}`,
      was: prompt,
    },
  ];
  return edits
    .filter(({ value, was }) => !isDeepStrictEqual(value, was))
    .map((edit) => ({ ...edit, was: valueAt(settings, edit.path) }));
}

/** An isolated heartbeat is stood in for by the hook that runs a fresh session, on the heartbeat's own model. */
function wakeAddress(given: string, { isolatedSession, model }: ReturnType<typeof heartbeatOf>): string {
  const hooks = isIsolatedHook(given) ? new URL(".", given).href : given;
  if (!isolatedSession) return hooks;
  const url = hookUrl(hooks, "agent");
  if (model) url.searchParams.set("model", model);
  return url.href;
}

/** A wake passes OpenClaw's active hours, so Insula keeps them, unless the owner has chosen quiet hours of their own. */
function hoursTakenOver(settings: OpenClawSettings, id: string, { config, io }: ConnectRequest) {
  const quietHours = quietHoursOf(settings, id, config.tz, io.clock());
  const { value, from } = givenSettings(process.env).quietHours;
  if (!quietHours || quietHours === value) return { advice: [] };
  const taken = connectionOf(config.home, "openclaw").own.find(({ path }) => path[0] === "quietHours")?.value;
  if (from === "default" || (from === "file" && value === taken))
    return { settings: { quietHours }, advice: [`Its active hours are taken over: quietHours is ${quietHours}.`] };
  const remedy = `To keep them instead: insula config set quietHours ${quietHours}`;
  return { advice: [`Your quiet hours (${value}) stand over its active hours. ${remedy}`] };
}

export const planOpenClaw: ConnectPlanner = async (asked) => {
  const { flags, before, io } = asked;
  const { state, path, settings, pathOf } = openClawFiles(io.env);
  const program = findProgram("openclaw", io.env);
  if (!program) throw new UsageError("There is no openclaw on the PATH. Run this where it is.");
  const { gateway, hooks, agents } = settings;
  const agentId = agentIdIn(settings, flags.id ?? before.agentId);
  const agentSecret = hookTokenIn(settings, asked);
  const talking = talkingHook(settings, state, agentId, asked);
  const edits = [...editsTo(settings, agentId, agentSecret, asked), ...(talking?.edits ?? [])];
  const port = io.env.OPENCLAW_GATEWAY_PORT || gateway?.port || 18789;
  const here = new URL(hooks?.path ?? "/", `${gateway?.tls?.enabled ? "https" : "http"}://127.0.0.1:${port}`).href;
  const elsewhere = before.agentUrl?.includes("//127.0.0.1:") ? undefined : before.agentUrl;

  const workspace = agents?.entries?.[agentId]?.workspace ?? agents?.defaults?.workspace ?? join(state, "workspace");
  const checklist = await checklistLink(program, agentId, join(pathOf(workspace), "HEARTBEAT.md"), asked);
  const heartbeat = heartbeatOf(settings, agentId);
  const hours = hoursTakenOver(settings, agentId, asked);
  const agentUrl = wakeAddress(flags.url ?? elsewhere ?? here, heartbeat);
  // The owner turns the timer off, after this. Its pace is noted now, for `disconnect` to give back.
  const pace = { path: [...heartbeat.path, "every"], value: "0m", was: heartbeat.every };
  const offForInsula = isOff(heartbeat.every) && settings.mcp?.servers?.insula;
  return {
    settings: { agent: "openclaw", agentUrl, agentId, agentSecret, ...hours.settings, ...checklist.settings },
    changes: [...skillChange(join(state, "skills")), ...(talking?.files ?? []), ...settingsChange(path, edits, io)],
    edits: [...edits.map(({ shown, ...edit }) => edit), ...(offForInsula ? [] : [pace])],
    advice: [
      ...checklist.advice,
      ...hours.advice,
      ...(talking ? [] : ["Its internal hooks are off, so Insula cannot tell when you are talking with it."]),
      isOff(heartbeat.every)
        ? "OpenClaw's own timer is off."
        : `Turn OpenClaw's own timer off: openclaw config set ${heartbeat.path.join(".")}.every 0m`,
    ],
  };
};
