import { counted } from "../../events/counted.ts";
import { describe } from "../../events/errors.ts";
import { isName } from "../../events/people.ts";
import { pollOnce } from "../../mind/listening/polls.ts";
import { sourcesFrom } from "../../run/daemon/source-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Sources } from "../../server/routes/sources.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import type { Config } from "../../settings/all.ts";
import { callDaemon } from "../daemon/client.ts";
import type { Check, Finding } from "./check.ts";

type Found = Omit<Finding, "about">;

const network = { fetch, clock: realWorld.now };
const cannotRead = (name: string, why: string): Found => ({
  verdict: "fail",
  says: `The ${name} cannot be read: ${why}.`,
});

async function mail(account: MailAccount): Promise<Found> {
  const name = `mailbox ${account.user}`;
  try {
    const { inInbox, sentFolder } = await (await import("../../sources/mail/account.ts")).checkMail(account);
    const holds = `The ${name} has ${counted(inInbox, "mail")} in its inbox`;
    if (sentFolder) return { verdict: "ok", says: `${holds}, and your own in "${sentFolder}".` };
    return {
      verdict: "warn",
      says: `${holds}, but no sent folder, so your answers go unseen. Add ?sent=NAME to imapUrl.`,
    };
  } catch (error) {
    return cannotRead(name, describe(error));
  }
}

async function others(config: Config): Promise<Found[]> {
  const tries = (await sourcesFrom({ ...config, imapUrl: [] }, network)).map(async (listener): Promise<Found> => {
    const { name, gives } = listener;
    const heard = await pollOnce(listener, undefined, realWorld.now());
    if (heard.status === "failed") return cannotRead(name, heard.detail);
    if (heard.contacts)
      return { verdict: "ok", says: `The ${name} names ${counted(heard.contacts.length, "person", "people")}.` };
    if (gives !== "calendar") return { verdict: "ok", says: `The ${name} can be read.` };
    return {
      verdict: "ok",
      says: `The ${name} has ${counted(heard.events.length, "entry", "entries")} in the coming year.`,
    };
  });
  return Promise.all(tries);
}

/** The daemon may lack what a terminal has, such as Full Disk Access. That it is not running is another check's to say. */
async function failingInDaemon(found: Found[]): Promise<Found[]> {
  const { items } = await callDaemon<Sources>("GET", "/api/sources").catch(() => ({ items: [] }));
  return items
    .filter(({ detail }) => detail && !found.some(({ says }) => says.includes(detail)))
    .map(({ name, detail }) => ({ verdict: "warn", says: `The daemon's last try at the ${name} failed: ${detail}.` }));
}

export const sources: Check = {
  about: "Sources",
  async run(config) {
    const found = (await Promise.all([...config.imapUrl.map(mail), others(config)])).flat();
    if (found.length === 0) return [{ verdict: "ok", says: 'None is set. To add one, run "insula init".' }];
    if (config.proactivity === "off")
      found.push({
        verdict: "warn",
        says: "Messages are stored, but not noticed. Set proactivity to shadow or notice.",
      });
    else if (!config.owner.some(isName))
      found.push({
        verdict: "warn",
        says: "Insula does not know your name, so it misses what is asked of you by it. Set owner.",
      });
    return [...found, ...(await failingInDaemon(found))];
  },
};
