import { createMcpHandler } from "@modelcontextprotocol/server";
import { UsageError } from "../../events/errors.ts";
import { LIMITS } from "../../events/limits.ts";
import type { MindPort } from "../../port/port.ts";
import { causeInWords, type Log, loggable } from "../../run/daemon/log.ts";
import { countCall } from "./status-reads.ts";
import { type ToolCaller, toolError, toolServer } from "./tool-server.ts";

const callingOn =
  (mind: MindPort, log: Log): ToolCaller =>
  async (name, input, tool) => {
    try {
      const answer = await mind.runTool(tool, input);
      countCall(mind, name);
      const content = [{ type: "text" as const, text: JSON.stringify(answer) }];
      return { content, structuredContent: answer, isError: answer.status === "refused" };
    } catch (error) {
      if (error instanceof UsageError) return toolError(error.message);
      log.error({ tool: name, error: loggable(error) }, "a tool failed");
      return toolError(`Insula could not do that. ${causeInWords(error)}`);
    }
  };

// The SDK would write to the console, in plain text that may quote a request.
const unheard = { debug() {}, info() {}, warn() {}, error() {} };

/** No session is kept, so a client goes on across a restart, and any server of a fleet can answer. */
export const answerMcp = (request: Request, mind: MindPort, log: Log): Promise<Response> =>
  createMcpHandler(() => toolServer(callingOn(mind, log)), {
    maxRequestBodySize: LIMITS.requestBytes,
    logger: unheard,
  }).fetch(request);
