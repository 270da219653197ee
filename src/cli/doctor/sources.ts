import { counted } from "../../events/counted.ts";
import { describe } from "../../events/errors.ts";
import { isName } from "../../events/people.ts";
import { pollOnce } from "../../mind/listening/polls.ts";
import { keepSignInAt, sourcesFrom } from "../../run/daemon/source-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Sources } from "../../server/routes/sources.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import type { Config } from "../../settings/all.ts";
import { callDaemon } from "../client.ts";
import type { Check, Diagnosis } from "./check.ts";

type Found = Omit<Diagnosis, "about">;

const network = { fetch, clock: realWorld.now };
const cannotRead = (name: string, why: string): Found => ({
  verdict: "fail",
  says: `The ${name} cannot be read: ${why}.`,
});

async function mail(account: MailAccount, { home }: Config): Promise<Found[]> {
  const name = `mailbox ${account.user}`;
  try {
    const { checkMail } = await import("../../sources/mail/account.ts");
    const { inInbox, sentFolder, folders, unknown } = await checkMail(account, {
      ...network,
      keepSignIn: keepSignInAt(home),
    });
    const read = folders.filter(({ holds, skipped }) => holds === "received" && !skipped);
    const holds = `The ${name} has ${counted(inInbox, "mail")} in its inbox`;
    const heard = `Received mail is read in ${counted(read.length, "folder")}.`;
    return [
      sentFolder
        ? { verdict: "ok", says: `${holds}, and your own in "${sentFolder}". ${heard}` }
        : {
            verdict: "warn",
            says: `${holds}, but no sent folder, so your answers go unseen. Add ?sent=NAME to imapUrl.`,
          },
      ...unknown.map(
        (folder): Found => ({
          verdict: "warn",
          says: `The ${name} has no folder "${folder}". If you renamed it, change its name in imapUrl too.`,
        }),
      ),
    ];
  } catch (error) {
    return [cannotRead(name, describe(error))];
  }
}

async function beeper({ beeperUrl: url, beeperToken: token }: Config): Promise<Found[]> {
  if (!token) return [];
  try {
    const networks = await (await import("../../sources/beeper/client.ts")).checkBeeper({ url, token }, network);
    if (networks.length > 0) return [{ verdict: "ok", says: `Beeper carries ${networks.join(", ")}.` }];
    return [{ verdict: "warn", says: "Beeper answers, but has no account. Add your chat networks to it." }];
  } catch (error) {
    return [cannotRead("Beeper app", describe(error))];
  }
}

async function others(config: Config): Promise<Found[]> {
  const tries = (await sourcesFrom({ ...config, imapUrl: [], beeperToken: undefined }, network)).map(
    async (listener): Promise<Found> => {
      const { name, gives } = listener;
      const result = await pollOnce(listener, undefined, realWorld.now());
      if (result.status === "failed") return cannotRead(name, result.detail);
      if (result.contacts)
        return { verdict: "ok", says: `The ${name} names ${counted(result.contacts.length, "person", "people")}.` };
      if (gives !== "calendar") return { verdict: "ok", says: `The ${name} can be read.` };
      return {
        verdict: "ok",
        says: `The ${name} has ${counted(result.events.length, "entry", "entries")} in the coming year.`,
      };
    },
  );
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
    const found = (
      await Promise.all([...config.imapUrl.map((account) => mail(account, config)), beeper(config), others(config)])
    ).flat();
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
