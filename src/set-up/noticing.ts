import { DAY } from "../events/time.ts";
import type { Proactivity } from "../mind/mind.ts";
import type { ReadResult } from "../readers/result.ts";
import { recentMail } from "../sources/mail/account.ts";
import type { Choices, Interview } from "./interview.ts";
import { mailNetwork } from "./mail.ts";

const REPLAYS_MS = 14 * DAY;

export async function lastTwoWeeks(ask: Interview): Promise<void> {
  const { imapUrl: accounts, owner, tz: zone } = ask.config();
  if (accounts.length === 0 || !ask.canReplay) return;
  const question = "See what it would have said of your last two weeks? Nothing is sent.";
  if (!(await ask.confirm("replay", question, true))) return;
  const now = ask.world.now();
  const results = await ask.while("Reading your mail", async (progress) => {
    const mails: ReadResult[][] = [];
    for (const account of accounts)
      mails.push(
        await recentMail(account, mailNetwork(ask), {
          zone,
          now,
          onProgress: (read, inAll) => progress(`${read} of ${inAll}`),
        }),
      );
    return mails.flat();
  });
  if (!results.some((result) => "event" in result)) return ask.tell("There is no mail from the last two weeks.");
  await ask.replay(results, { zone, owner, from: now - REPLAYS_MS, until: now });
}

export async function proactivity(ask: Interview): Promise<void> {
  const { proactivity: now } = ask.config();
  const all: Choices<Proactivity> = {
    shadow: ["Shadow", "it stays silent, and after a week shows what it would have said"],
    notice: ["Notice", "notes on Today, and a push for what cannot wait"],
    off: ["Off", "messages are stored, and not noticed"],
  };
  const usual = now === "off" ? "shadow" : now;
  // A list opens on its first choice, and Enter must not silence an Insula that speaks.
  const choices = { [usual]: all[usual], ...all };
  const chosen = await ask.choose<Proactivity>("proactivity", "Should Insula speak up from now on?", choices, usual);
  await ask.save({ proactivity: chosen, ...(ask.backend.maySet("listen") && { listen: undefined }) });
}
