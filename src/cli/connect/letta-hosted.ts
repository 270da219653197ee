import { z } from "zod";
import { type Io, withStatusMeaning } from "../../agents/io.ts";
import { agentPath, LETTA_MEANINGS, type LettaSettings } from "../../agents/letta/hosted.ts";
import { UsageError } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { isLettaServer, lettaOf } from "../../run/daemon/agent-edges.ts";
import { settingsFrom } from "../../settings/load.ts";
import { below, jsonHeaders, jsonIn, tryHttp } from "../../wire/http.ts";
import { type Change, type ConnectPlanner, type DisconnectPlanner, OTHER_TIMER } from "./plan.ts";
import { SKILL_BODY, SKILL_SUMMARY } from "./skill.ts";

const made = z.object({ id: z.string() });
const tools = z.array(made);
const blocks = z.array(made.extend({ label: z.string().nullish() }));
const servers = z.array(
  made.extend({ server_name: z.string(), server_url: z.string().nullish(), auth_token: z.string().nullish() }),
);

// More than one agent can hold, so that one page is all of them.
const ALL = "?limit=500";

function callsTo({ url, secret }: Omit<LettaSettings, "id">, io: Io) {
  return async function call<Answer>(
    method: string,
    path: string,
    schema: z.ZodType<Answer>,
    body?: object,
  ): Promise<Answer> {
    const [route = "", search = ""] = path.split("?");
    const attempt = await tryHttp(io, {
      url: Object.assign(below(url, route), { search }),
      method,
      headers: jsonHeaders(secret),
      body: JSON.stringify(body),
      limitMs: MINUTE,
    });
    const answer = attempt.status === "sent" ? schema.safeParse(jsonIn(attempt.body) ?? null) : undefined;
    if (answer?.success) return answer.data;
    const detail =
      attempt.status === "sent" ? "an answer that is not Letta's" : withStatusMeaning(attempt, LETTA_MEANINGS).detail;
    throw new UsageError(
      `Letta at ${new URL(url).host} failed on ${method} /${route} (${detail}). Check --url, --id and INSULA_AGENT_SECRET.`,
    );
  };
}

export const planHostedLetta: ConnectPlanner = async ({ flags, before, secret, mcp, io }) => {
  const agentUrl = flags.url ?? before.agentUrl;
  const agentSecret = secret ?? before.agentSecret;
  const agentId = flags.id ?? (flags.url?.includes("/v1/agents/") ? undefined : before.agentId);
  const { url, id } = lettaOf({ agent: "letta", agentUrl, agentId, agentSecret });

  const call = callsTo({ url, secret: agentSecret }, io);
  const attach = (path: string) => call("PATCH", agentPath(id, path), z.unknown());

  const hasSkill = (await call("GET", agentPath(id, `core-memory/blocks${ALL}`), blocks)).some(
    ({ label }) => label === "insula",
  );
  let server = (await call("GET", "v1/mcp-servers/", servers)).find(({ server_name }) => server_name === "insula");
  const changes: Change[] = [];
  const change = (shown: string, make: () => Promise<unknown>) =>
    changes.push({ shown: [shown], make: () => make().then(() => undefined) });

  const bearer = `Bearer ${mcp.token}`;
  // A server that keeps the token to itself is told it again, since it may hold an older one.
  const registered = server?.server_url === mcp.url && server.auth_token === bearer;
  if (!registered) {
    const config = {
      mcp_server_type: "streamable_http",
      server_url: mcp.url,
      auth_header: "Authorization",
      auth_token: bearer,
    };
    change(
      `${server ? "Repoint" : "Add"} Letta's MCP server "insula": ${mcp.url}, with the agent's token`,
      async () => {
        const [method, path] = server ? ["PATCH", server.id] : ["POST", ""];
        const { id } = await call(method, `v1/mcp-servers/${path}`, made, { server_name: "insula", config });
        server = { id, server_name: "insula" };
      },
    );
  }

  async function unattached(): Promise<string[]> {
    const offered = await call("GET", `v1/mcp-servers/${server?.id}/tools`, tools);
    if (offered.length === 0) {
      throw new UsageError(
        `Letta found no tools at ${mcp.url}. Start Insula, and if Letta runs in a container or elsewhere, give --mcp-url.`,
      );
    }
    const held = new Set((await call("GET", agentPath(id, `tools${ALL}`), tools)).map((tool) => tool.id));
    return offered.map((tool) => tool.id).filter((tool) => !held.has(tool));
  }
  if (!registered || (await unattached().catch(() => [""])).length > 0) {
    change(`Attach Insula's tools to ${id}`, async () => {
      await call("PATCH", `v1/mcp-servers/${server?.id}/refresh`, z.unknown());
      for (const tool of await unattached()) await attach(`tools/attach/${tool}`);
    });
  }

  if (!hasSkill) {
    change(`Add a short, read-only memory block "insula" to ${id}`, async () => {
      const block = { label: "insula", description: SKILL_SUMMARY, value: SKILL_BODY, read_only: true };
      await attach(`core-memory/blocks/attach/${(await call("POST", "v1/blocks/", made, block)).id}`);
    });
  }

  return {
    settings: { agent: "letta", agentUrl: url, agentId: id, agentSecret },
    changes,
    advice: ["Insula reads this agent's context size every five minutes.", OTHER_TIMER],
  };
};

export const leaveLetta: DisconnectPlanner = async ({ agent }, io) => {
  const letta = agent.agent === "letta" ? lettaOf(settingsFrom(agent)) : undefined;
  if (!letta || isLettaServer(letta.url)) return { changes: [] };
  const call = callsTo(letta, io);
  const removal = (shown: string, path: string): Change => ({
    shown: [shown],
    make: () => call("DELETE", path, z.unknown()).then(() => undefined),
  });
  const held = await call("GET", agentPath(letta.id, `core-memory/blocks${ALL}`), blocks);
  const known = await call("GET", "v1/mcp-servers/", servers);
  return {
    changes: [
      ...held
        .filter(({ label }) => label === "insula")
        .map(({ id }) => removal(`Remove the memory block "insula" from ${letta.id}`, `v1/blocks/${id}`)),
      ...known
        .filter(({ server_name }) => server_name === "insula")
        .map(({ id }) => removal(`Remove Letta's MCP server "insula", with its tools`, `v1/mcp-servers/${id}`)),
    ],
  };
};
