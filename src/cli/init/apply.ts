import { SECOND } from "../../events/time.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Interview } from "../../set-up/interview.ts";
import { runProgram } from "../../wire/program.ts";
import { NotRunning, reachDaemon, reloadDaemon } from "../client.ts";
import { writeService } from "../daemon/service.ts";

const START_TRIES = 20;

async function comesUp(): Promise<boolean> {
  for (let tries = 0; tries < START_TRIES; tries += 1) {
    try {
      return (await reachDaemon("/healthz")).ok;
    } catch (error) {
      if (!(error instanceof NotRunning)) throw error;
      await new Promise<void>((resolve) => realWorld.after(SECOND / 2, resolve));
    }
  }
  return false;
}

/** Has the daemon take up the answers, starting it as a service if that was asked for. Says what to do next. */
export async function applyToDaemon(ask: Interview, asService: boolean): Promise<string> {
  const LOOK = 'See what waits for you with "insula today".';
  if (await reloadDaemon()) {
    if (asService)
      ask.warn('Insula is running already. To make it a service, stop it and run "insula service install".');
    return `Insula has taken this up. ${LOOK}`;
  }
  if (!asService) return 'Saved. Start Insula with "insula start", then look in with "insula today".';
  const { path, turnOn } = writeService();
  for (const [index, line] of turnOn.entries()) {
    const ran = await runProgram({ command: ["/bin/sh", "-c", line], env: process.env, limitMs: 30 * SECOND });
    if (ran.status === "sent") continue;
    ask.warn(
      `Wrote ${path}, but this failed: ${ran.complaint?.trim() || ran.detail}\nLeft to run:\n${turnOn.slice(index).join("\n")}`,
    );
    return "Saved. To run Insula without the service: insula start";
  }
  return (await ask.while("Starting", comesUp))
    ? `Insula is listening. ${LOOK}`
    : 'The service is on, but does not answer. Run "insula doctor".';
}
