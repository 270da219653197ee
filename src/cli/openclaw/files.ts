import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { readText } from "../../settings/home.ts";

const text = z.string().optional();
const switched = z.looseObject({ enabled: z.boolean().optional() });
const agent = z.looseObject({
  default: z.boolean().optional(),
  workspace: text,
  userTimezone: text,
  heartbeat: z
    .looseObject({
      every: text,
      prompt: text,
      model: text,
      isolatedSession: z.boolean().optional(),
      activeHours: z.looseObject({ start: text, end: text, timezone: text }).optional(),
    })
    .optional(),
});

/** The parts of OpenClaw's settings that connecting depends on. */
const settings = z.looseObject({
  gateway: z.looseObject({ port: z.number().optional(), tls: switched.optional() }).optional(),
  hooks: z
    .looseObject({
      enabled: z.boolean().optional(),
      token: text,
      path: text,
      allowedAgentIds: z.array(z.string()).optional(),
      internal: switched.extend({ entries: z.record(z.string(), switched).optional() }).optional(),
    })
    .optional(),
  agents: z.looseObject({ defaults: agent.optional(), entries: z.record(z.string(), agent).optional() }).optional(),
  mcp: z.looseObject({ servers: z.looseObject({ insula: z.unknown().optional() }).optional() }).optional(),
});

export type OpenClawSettings = z.output<typeof settings>;

/** Finds OpenClaw's files as OpenClaw itself does, and reads its settings. */
export function openClawFiles(env: NodeJS.ProcessEnv) {
  const expanded = (path: string, home: string) => resolve(path.replace(/^~(?=$|\/)/, () => home));
  const home = expanded(env.OPENCLAW_HOME || "~", homedir());
  const pathOf = (path: string) => expanded(path, home);
  const profile = env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== "default" ? `-${env.OPENCLAW_PROFILE}` : "";
  const state = pathOf(env.OPENCLAW_STATE_DIR || `~/.openclaw${profile}`);
  const path = pathOf(env.OPENCLAW_CONFIG_PATH || join(state, "openclaw.json"));
  if (!existsSync(path))
    throw new UsageError(`OpenClaw has no settings at ${path}. Set it up first, or set OPENCLAW_CONFIG_PATH.`);

  let read: OpenClawSettings;
  try {
    read = settings.parse(JSON5.parse(readText(path) ?? ""));
  } catch {
    throw new UsageError(`${path} cannot be read as OpenClaw's settings. Run: openclaw config validate`);
  }
  // What another file holds cannot be seen from here, and so could be overwritten unseen.
  if ("$include" in read || JSON.stringify([read.hooks, read.agents]).includes('"$include"'))
    throw new UsageError(`${path} keeps hooks or agents behind $include. Connect it by hand, as docs/agents.md shows.`);
  return { state, path, settings: read, pathOf };
}
