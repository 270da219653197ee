import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { readText } from "../../settings/home.ts";
import { jsonIn } from "../../wire/http.ts";
import { findProgram, runProgram } from "../../wire/program.ts";
import { type OpenClawSettings, openClawFiles } from "./openclaw-files.ts";
import { type Asked, backUp, type Change, type Planner } from "./plan.ts";
import { skillChange } from "./skill.ts";

// OpenClaw hands a wake to its model as data, beside a heartbeat prompt that knows nothing of it.
const HEED =
  'If a system event begins "Insula woke you", it is the reason for this turn: attend to it as the insula skill says.';
const OTHERWISE =
  "Follow the heartbeat monitor scratch when it is provided. If nothing needs attention, reply NO_REPLY.";

const jobs = z.object({ jobs: z.array(z.object({ id: z.string(), declarationKey: z.string().optional() })) });
const scratch = z.object({ scratch: z.object({ content: z.string() }).nullish() });

interface Edit {
  path: string[];
  value: unknown;
  was: unknown;
  /** Stands for a value that holds a secret. */
  shown?: string;
}

const runOpenClaw = ({ reach }: Asked, args: string[], input?: string) =>
  runProgram({ command: ["openclaw", ...args], env: reach.env, input, limitMs: 2 * MINUTE });

function agentIdIn({ agents }: OpenClawSettings, asked: string | undefined): string {
  const entries = Object.entries(agents?.entries ?? {});
  const ids = entries.length > 0 ? entries.map(([id]) => id) : ["main"];
  const id = asked ?? (ids.length === 1 ? ids[0] : entries.find(([, entry]) => entry.default)?.[0]);
  if (id && ids.includes(id)) return id;
  throw new UsageError(`Say which of OpenClaw's agents to wake with --id: ${ids.join(", ")}.`);
}

/** The token that its hooks have already is kept, since other callers may hold it. */
function hookTokenIn({ hooks }: OpenClawSettings, { secret, before, reach, newSecret }: Asked): string {
  if (!hooks?.token) return secret ?? newSecret();
  const variable = /^\$\{(\w+)\}$/.exec(hooks.token)?.[1];
  const token = hooks.token.includes("${") ? (secret ?? reach.env[variable ?? ""] ?? before.agentSecret) : hooks.token;
  if (token) return token;
  throw new UsageError("OpenClaw takes its hooks.token from a variable. Put that value in INSULA_AGENT_SECRET.");
}

/** An agent's own heartbeat settings stand over the defaults, and adding either kind changes who has a heartbeat. */
function heartbeatOf({ agents }: OpenClawSettings, id: string) {
  const [entry, shared] = [agents?.entries?.[id], agents?.defaults?.heartbeat];
  const own = entry && (entry.heartbeat || !shared);
  return { ...shared, ...entry?.heartbeat, path: ["agents", ...(own ? ["entries", id] : ["defaults"]), "heartbeat"] };
}

function editsTo(settings: OpenClawSettings, id: string, hookToken: string, { mcp }: Asked): Edit[] {
  const { hooks = {} } = settings;
  const allowed = hooks.allowedAgentIds;
  const { prompt, path } = heartbeatOf(settings, id);
  const server = { url: mcp.url, transport: "streamable-http", headers: { Authorization: `Bearer ${mcp.token}` } };
  const held: Record<string, unknown> = { ...Object(settings.mcp?.servers?.insula) };
  const edits: Edit[] = [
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
      value: prompt?.includes("Insula") ? prompt : `${HEED} ${prompt ?? OTHERWISE}`,
      was: prompt,
    },
  ];
  return edits.filter(({ value, was }) => !isDeepStrictEqual(value, was));
}

function patchOf(edits: Edit[]): object {
  const patch = {};
  for (const { path, value } of edits) {
    let at: Record<string, unknown> = patch;
    for (const [depth, key] of path.entries()) {
      at[key] ??= depth === path.length - 1 ? value : {};
      at = Object(at[key]);
    }
  }
  return patch;
}

/** OpenClaw makes the change itself, so that it is validated and a running gateway takes it up. */
const settingsChange = (path: string, edits: Edit[], asked: Asked): Change => ({
  shown: [
    `Change ${path}, which OpenClaw then saves without its comments:`,
    ...edits.map(({ path, value, shown }) => `${path.join(".")} = ${shown ?? JSON.stringify(value)}`),
  ],
  async make() {
    const backup = backUp(path);
    const ran = await runOpenClaw(asked, ["config", "patch", "--stdin"], JSON.stringify(patchOf(edits)));
    if (ran.status === "sent") return backup;
    throw new UsageError(
      `"openclaw config patch" failed (${ran.detail}). It needs OpenClaw 2026.9 or later, and settings that pass ` +
        `"openclaw config validate". A copy of them is at ${backup}.`,
    );
  },
});

/** The gateway keeps the checklist, and leaves it out of a turn that a hook asks for. Undefined when it cannot be had. */
async function scratchOf(id: string, asked: Asked): Promise<string | undefined> {
  const json = async (...args: string[]) => jsonIn((await runOpenClaw(asked, args)).output);
  const listed = jobs.safeParse(await json("cron", "list", "--all", "--json")).data?.jobs;
  const job = listed?.find(({ declarationKey }) => declarationKey === `heartbeat:${id}`);
  if (!job) return listed && "";
  const read = scratch.safeParse(await json("cron", "scratch", job.id, "--json")).data;
  return read && (read.scratch?.content ?? "");
}

export const planOpenClaw: Planner = async (asked) => {
  const { flags, before, reach } = asked;
  const { state, path, settings, pathOf } = openClawFiles(reach.env);
  if (!findProgram("openclaw", reach.env))
    throw new UsageError("There is no openclaw on the PATH. Run this where it is.");
  const { gateway, hooks, agents } = settings;
  const agentId = agentIdIn(settings, flags.id ?? before.agentId);
  const agentSecret = hookTokenIn(settings, asked);
  const edits = editsTo(settings, agentId, agentSecret, asked);
  const port = reach.env.OPENCLAW_GATEWAY_PORT || gateway?.port || 18789;
  const here = new URL(hooks?.path ?? "/", `${gateway?.tls?.enabled ? "https" : "http"}://127.0.0.1:${port}`).href;
  const elsewhere = before.agentUrl?.includes("//127.0.0.1:") ? undefined : before.agentUrl;

  const workspace = agents?.entries?.[agentId]?.workspace ?? agents?.defaults?.workspace ?? join(state, "workspace");
  const kept = flags.checklist ? "" : await scratchOf(agentId, asked);
  const heartbeat = heartbeatOf(settings, agentId);
  return {
    settings: { agent: "openclaw", agentUrl: flags.url ?? elsewhere ?? here, agentId, agentSecret },
    changes: [...(edits.length > 0 ? [settingsChange(path, edits, asked)] : []), ...skillChange(join(state, "skills"))],
    checklist: kept || readText(join(pathOf(workspace), "HEARTBEAT.md")),
    advice: [
      ...(kept === undefined
        ? ["Its gateway did not give up its heartbeat checklist. Start it, and run this again."]
        : []),
      Number.parseFloat(heartbeat.every ?? "") === 0
        ? "OpenClaw's own timer is off."
        : `Turn OpenClaw's own timer off: openclaw config set ${heartbeat.path.join(".")}.every 0m`,
    ],
  };
};
