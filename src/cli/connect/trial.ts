import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Agent, WakeAttempt } from "../../mind/edges/agent.ts";
import { realWorld as world } from "../../run/real-world.ts";
import { callDaemon } from "../client.ts";
import { print } from "./asking.ts";

const PROMPT =
  "Insula woke you once, to try the connection. If you have the tool interoception_get_status, call it. " +
  "Do nothing else, and tell your owner nothing.";

const RETRY_MS = 2 * SECOND;
// OpenClaw leaves 30 seconds between the turns that events start.
const ANSWER_MS = 2 * MINUTE;

const pause = (ms: number) => new Promise<void>((resolve) => world.after(ms, resolve));

const daemonNow = () =>
  callDaemon<{ running: unknown; statusReads: number }>("GET", "/api/mind/now").catch(() => undefined);

/** One wake, outside the drives' count. An agent that has just been changed may turn down a few before it has reloaded. */
async function tryWake(agent: Agent, tries: number): Promise<WakeAttempt> {
  const at = world.now();
  const attempt = await agent.wake({ id: stableId("trial", at), at, signals: [], prompt: PROMPT });
  if (attempt.status !== "refused" || tries <= 1) return attempt;
  await pause(RETRY_MS);
  return tryWake(agent, tries - 1);
}

async function answered(readsBefore: number, by: number): Promise<boolean> {
  while (((await daemonNow())?.statusReads ?? readsBefore) === readsBefore) {
    if (world.now() >= by) return false;
    await pause(SECOND);
  }
  return true;
}

/** Says how it went, and returns false when it failed. An agent that was lent the tools must answer through one. */
export async function trial(agent: Agent, { tries, hasTools }: { tries: number; hasTools: boolean }): Promise<boolean> {
  const ends = (passed: boolean, words: string) => {
    print(passed ? words : `The trial wake failed: ${words}. Once that is mended, connect again.`);
    return passed;
  };
  const before = await daemonNow();
  if (before?.running) return ends(true, "A wake is under way, so no other was tried.");
  if (hasTools && !before)
    return ends(true, "No wake was tried, as the agent could not answer. Start Insula, and connect again to try one.");

  print("Trying one wake…");
  const attempt = await tryWake(agent, tries);
  if (attempt.status !== "sent") return ends(false, attempt.detail);
  if (!hasTools || !before)
    return ends(
      true,
      `The agent ${attempt.admitted ? "admitted a trial wake, to run later" : "completed a trial wake"}.`,
    );
  if (await answered(before.statusReads, world.now() + (attempt.admitted ? ANSWER_MS : 0)))
    return ends(true, "The agent answered a trial wake through Insula's tools.");
  return ends(false, "the agent took it, and never called Insula's tool. Check its model, and that it reaches /mcp");
}
