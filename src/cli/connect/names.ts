export const AGENT_NAMES = ["openclaw", "letta", "claude", "codex", "command", "webhook"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];
