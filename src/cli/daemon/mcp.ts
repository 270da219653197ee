import { Console } from "node:console";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe } from "../../events/errors.ts";
import { type ToolCaller, toolError, toolServer } from "../../server/mcp/tool-server.ts";
import { VERSION } from "../../settings/version.ts";
import { findDaemon, reachDaemon } from "../client.ts";

/** The daemon is found afresh for each call, so it may start later than the agent, or restart under it. */
const forward: ToolCaller = async (name, input) => {
  const client = new Client({ name: "insula-stdio", version: VERSION });
  try {
    const url = new URL("/mcp", findDaemon().url);
    await client.connect(new StreamableHTTPClientTransport(url, { fetch: (_, init) => reachDaemon("/mcp", init) }));
    return await client.callTool({ name, arguments: input });
  } catch (error) {
    return toolError(describe(error));
  } finally {
    await client.close();
  }
};

export function mcp(): void {
  // Standard output belongs to the protocol, whatever a library prints.
  globalThis.console = new Console(process.stderr);
  serveStdio(() => toolServer(forward));
}
