import { DAY, SECOND } from "../../events/time.ts";
import type { Finding } from "../../readers/finding.ts";
import { realWorld } from "../../run/real-world.ts";
import { replay } from "../../run/replay/replay.ts";
import { recentMail } from "../../sources/mail/account.ts";
import { runProgram } from "../../wire/program.ts";
import { NotRunning, reachDaemon, reloadDaemon } from "../daemon/client.ts";
import { writeService } from "../daemon/service.ts";
import { timeline } from "../replay/timeline.ts";
import type { Interview } from "./interview.ts";

const REPLAYS_MS = 14 * DAY;
const START_TRIES = 20;

export async function lastTwoWeeks(ask: Interview): Promise<void> {
  const { imapUrl: accounts, owner, tz: zone } = ask.config();
  if (accounts.length === 0) return;
  const question = "See what it would have said of your last two weeks? Nothing is sent.";
  if (!(await ask.confirm("replay", question, true))) return;
  const now = realWorld.now();
  const replayed = await ask.while("Reading your mail", async (progress) => {
    const mails: Finding[][] = [];
    for (const account of accounts)
      mails.push(
        await recentMail(account, { zone, now, onProgress: (read, inAll) => progress(`${read} of ${inAll}`) }),
      );
    progress("replaying");
    return replay(mails.flat(), { zone, owner, from: now - REPLAYS_MS, until: now });
  });
  if (replayed.messages === 0) return ask.tell("There is no mail from the last two weeks.");
  console.log(`\n${timeline(replayed, {})}\n`);
}

export async function proactivity(ask: Interview): Promise<void> {
  const { proactivity: now } = ask.config();
  const chosen = await ask.choose(
    "proactivity",
    "Should Insula speak up from now on?",
    {
      shadow: ["Shadow", "it stays silent, and after a week shows what it would have said"],
      notice: ["Notice", "notes on Today, and a push for what cannot wait"],
      off: ["Off", "messages are stored, and not noticed"],
    },
    now === "off" ? "shadow" : now,
  );
  ask.save({ proactivity: chosen });
}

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
export async function putToWork(ask: Interview, asService: boolean): Promise<string> {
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
