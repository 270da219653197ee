import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { AGENT_TOOLS, type AgentTool } from "../../mind/agent-tools/tools.ts";
import { VERSION } from "../../settings/version.ts";

const INSTRUCTIONS =
  "Insula is your sense of your own state. It wakes you when a drive fires, and says why, so you need no timer. " +
  "After a wake, report what you measured and record each signal's outcome. Silence is a success: use tell_owner " +
  "only for what your owner would be sorry to miss.";

export type ToolCaller = (name: string, input: Record<string, unknown>, tool: AgentTool) => Promise<CallToolResult>;

export const toolError = (text: string): CallToolResult => ({ isError: true, content: [{ type: "text", text }] });

/** The same tools for both transports, which differ only in where a call is run. */
export function toolServer(call: ToolCaller): McpServer {
  const server = new McpServer({ name: "insula", version: VERSION }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(AGENT_TOOLS)) {
    const annotations = { readOnlyHint: tool.readOnly ?? false, destructiveHint: false };
    server.registerTool(name, { description: tool.description, inputSchema: tool.input, annotations }, (input) =>
      call(name, input, tool),
    );
  }
  return server;
}
