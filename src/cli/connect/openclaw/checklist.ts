import { existsSync } from "node:fs";
import { z } from "zod";
import { jsonIn } from "../../../wire/http.ts";
import type { ConnectRequest } from "../plan.ts";
import { runOpenClaw } from "./patch.ts";

const FIELD = "scratch.content";

const jobs = z.object({ jobs: z.array(z.object({ id: z.string(), declarationKey: z.string().optional() })) });
const filled = z.object({ scratch: z.object({ content: z.string().trim().min(1) }) });

/**
 * Where its checklist is to be read from, unless the owner has named another. The gateway keeps it as the heartbeat's
 * scratch, and leaves it out of a turn that a hook asks for. Older workspaces have it in `file`.
 */
export async function checklistLink(program: string, id: string, file: string, { flags, config, io }: ConnectRequest) {
  const held = config.checklist;
  if (flags.checklist || (held && held !== file && Object(held).field !== FIELD)) return { advice: [] };
  const json = async (args: string[]) => jsonIn((await runOpenClaw(io, args)).output);
  const listed = jobs.safeParse(await json(["cron", "list", "--all", "--json"])).data?.jobs;
  const job = listed?.find(({ declarationKey }) => declarationKey === `heartbeat:${id}`);
  const advice = listed ? [] : ["Its gateway did not give up its heartbeat checklist. Start it, and run this again."];
  if (!job) return { settings: !held && existsSync(file) ? { checklist: file } : {}, advice };
  const args = ["cron", "scratch", job.id, "--json"];
  const inFile = existsSync(file) && !filled.safeParse(await json(args)).success;
  return { settings: { checklist: inFile ? file : { command: [program, ...args], field: FIELD } }, advice };
}
