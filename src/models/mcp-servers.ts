import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { MINUTE, SECOND } from "../events/time.ts";
import type { Toolbox, ToolSpec } from "../mind/edges/model.ts";

const CONNECT_MS = 15 * SECOND;
const CALL_MS = 100 * SECOND;
const TRY_AGAIN_MS = 5 * MINUTE;
// Every tool is in every prompt.
const MOST = { tools: 64, description: 1000, schema: 4000 };

interface Server {
  command?: string[];
  env?: Record<string, string>;
  url?: string;
  token?: string;
  trusted: boolean | string[];
}

interface Surroundings {
  clock: () => number;
  version: string;
  unreachable(server: string): void;
}

type Lent = ToolSpec & { trusted: boolean; run(input: Record<string, unknown>): ReturnType<Client["callTool"]> };

/** A command is given only the variables that the owner listed, beside a few like PATH and HOME. */
function transportOf({ command: [command = "", ...args] = [], env, url, token }: Server) {
  if (url === undefined) return new StdioClientTransport({ command, args, env, stderr: "ignore" });
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
  });
}

async function toolsOf(prefix: string, server: Server, client: Client): Promise<Lent[]> {
  await client.connect(transportOf(server), { timeout: CONNECT_MS });
  const { tools } = await client.listTools(undefined, { timeout: CONNECT_MS });
  return tools
    .filter(({ inputSchema }) => JSON.stringify(inputSchema).length <= MOST.schema)
    .map(({ name, description = "", inputSchema: schema }) => ({
      name: `${prefix}__${name.replace(/[^\w-]/g, "_")}`.slice(0, 64),
      description: description.slice(0, MOST.description),
      schema,
      trusted: Array.isArray(server.trusted) ? server.trusted.includes(name) : server.trusted,
      run: (input: Record<string, unknown>) => client.callTool({ name, arguments: input }, { timeout: CALL_MS }),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Each server is started at its first use, and again after it has dropped. */
export function mcpToolbox(servers: Record<string, Server>, { clock, version, unreachable }: Surroundings) {
  const links = new Map<string, { client: Client; tools: Promise<Lent[]>; againAt: number }>();

  function linkTo(name: string, server: Server): Promise<Lent[]> {
    const known = links.get(name);
    if (known && clock() < known.againAt) return known.tools;
    void known?.client.close().catch(() => {});
    const client = new Client({ name: "insula", version });
    const tools = toolsOf(name, server, client).then(
      (lent) => {
        client.onclose = client.onerror = () => Object.assign(link, { againAt: 0 });
        return lent;
      },
      () => {
        link.againAt = clock() + TRY_AGAIN_MS;
        unreachable(name);
        return [];
      },
    );
    const link = { client, tools, againAt: Infinity };
    links.set(name, link);
    return tools;
  }

  const all = async () =>
    (await Promise.all(Object.entries(servers).map(([name, server]) => linkTo(name, server))))
      .flat()
      .slice(0, MOST.tools);

  const toolbox: Toolbox = {
    tools: async () => (await all()).map(({ run: _, ...spec }) => spec),
    async call(name, input) {
      const tool = (await all()).find((one) => one.name === name);
      if (!tool) return { text: "Its server cannot be reached. Nothing was done.", isError: true };
      try {
        const { content, isError = false } = await tool.run(input);
        return {
          text: content.map((part) => (part.type === "text" ? part.text : `(${part.type}, left out)`)).join("\n"),
          isError,
        };
      } catch {
        return { text: "Its server gave no answer. The call may have run.", isError: true };
      }
    },
  };
  return { ...toolbox, close: () => Promise.allSettled([...links.values()].map(({ client }) => client.close())) };
}
