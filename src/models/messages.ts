import type { AssistantModelMessage, ModelMessage } from "ai";
import type { Line } from "../mind/edges/model.ts";

/** An answer as the SDK gave it, with its reasoning and every signature, and the size of the prompt that it answered. */
export interface Whole {
  message: AssistantModelMessage;
  promptTokens?: number;
}

const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A provider refuses blank text, and a call whose arguments are no object, though its own model wrote them. */
function acceptable({ content, ...message }: AssistantModelMessage): AssistantModelMessage {
  if (typeof content === "string") return { ...message, content };
  const parts = content
    .filter((part) => part.type !== "text" || part.text.trim() !== "")
    .map((part) => (part.type === "tool-call" && !isObject(part.input) ? { ...part, input: {} } : part));
  return { ...message, content: parts };
}

export function messageOf(line: Line): ModelMessage {
  if (line.role === "assistant")
    return line.whole ? acceptable((line.whole as Whole).message) : { role: "assistant", content: line.text };
  if (line.role === "user") {
    const images = line.image ? [{ type: "image" as const, image: line.image }] : [];
    return { role: "user", content: [...images, { type: "text", text: line.text }] };
  }
  const content = line.results.map(({ id: toolCallId, name: toolName, text: value, isError }) => ({
    type: "tool-result" as const,
    toolCallId,
    toolName,
    output: { type: isError ? ("error-text" as const) : ("text" as const), value },
  }));
  return { role: "tool", content };
}
