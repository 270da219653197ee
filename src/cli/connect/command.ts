import { Argument, type Command } from "commander";
import { AGENT_NAMES, type AgentName } from "./names.ts";
import type { ConnectFlags } from "./plan.ts";

export function addConnectCommand(program: Command): void {
  program
    .command("connect")
    .description("have Insula wake an agent, and lend it Insula's tools")
    .addArgument(new Argument("<agent>").choices(AGENT_NAMES))
    .option("--url <url>", "where a webhook, OpenClaw's gateway or the Letta server is")
    .option("--id <id>", "which of OpenClaw's or Letta's agents to wake")
    .option("--command <line>", "the program to run, with the prompt on its standard input")
    .option("--directory <path>", "where a command, claude or codex runs (default: here)")
    .option("--pending <source>", "a command or an address that gives how many items wait for the agent")
    .option("--checklist <file>", "a heartbeat checklist to carry into the prompts")
    .option("--mcp-url <url>", "where the agent reaches Insula's /mcp, if not on this machine")
    .option("--share-loose-ends", "let the agent read your loose ends, which quote messages, and mark them done")
    .option("--yes", "make the changes without asking")
    .option("--dry-run", "show the changes, and make none")
    .option("--no-wake", "skip the trial wake, which costs one model turn")
    .addHelpText("after", "\nA key or a signing secret goes in INSULA_AGENT_SECRET, to keep it off the command line.")
    .action(async (agent: AgentName, flags: ConnectFlags) => (await import("./connect.ts")).connect(agent, flags));
  program
    .command("disconnect")
    .description("undo connect: give the agent its own timer back, and end its token")
    .option("--yes", "make the changes without asking")
    .option("--dry-run", "show the changes, and make none")
    .action(async (flags) => (await import("./disconnect.ts")).disconnect(flags));
}
