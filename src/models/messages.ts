import type { AssistantModelMessage, ModelMessage } from "ai";
import type { PromptMessage } from "../mind/edges/model.ts";

/** An answer as the SDK gave it, with its reasoning and every signature, and the size of the prompt that it answered. */
export interface RawResponse {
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

export function sdkMessageOf(message: PromptMessage): ModelMessage {
  if (message.role === "assistant")
    return message.whole
      ? acceptable((message.whole as RawResponse).message)
      : { role: "assistant", content: message.text };
  if (message.role === "user") {
    const images = message.image ? [{ type: "image" as const, image: message.image }] : [];
    return { role: "user", content: [...images, { type: "text", text: message.text }] };
  }
  const content = message.results.map(({ id: toolCallId, name: toolName, text: value, isError }) => ({
    type: "tool-result" as const,
    toolCallId,
    toolName,
    output: { type: isError ? ("error-text" as const) : ("text" as const), value },
  }));
  return { role: "tool", content };
}
