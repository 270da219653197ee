import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** Insula's tools, for an agent that calls them down the connection that woke it. */
export interface LentTools {
  list(): Promise<{ name: string; description?: string; inputSchema: object }[]>;
  call(name: string, input: Record<string, unknown>): Promise<{ content: unknown[]; isError?: boolean }>;
}

/** They go through /mcp, so that such an agent is given exactly what any other is. */
export function toolsAt(where: () => { url: string; token: string | undefined }): LentTools {
  async function using<Answer>(work: (client: Client) => Promise<Answer>): Promise<Answer> {
    const { url, token } = where();
    const client = new Client({ name: "insula-lending", version: "1" });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    try {
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
      return await work(client);
    } finally {
      await client.close();
    }
  }
  return {
    list: () => using(async (client) => (await client.listTools()).tools),
    call: (name, input) => using((client) => client.callTool({ name, arguments: input })),
  };
}
