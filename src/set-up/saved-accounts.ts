import { stableId } from "../events/stable-id.ts";
import {
  addressOf,
  type CalendarAccount,
  calendarAccountAt,
  type MailAccount,
  mailAccountAt,
} from "../settings/accounts.ts";
import type { Answers } from "./answers.ts";
import type { SetUpBackend } from "./backend.ts";
import { ADDRESS } from "./owner.ts";

/** An id may be shown: it tells nothing of a password or a secret address. */
export const mailId = ({ user, host }: MailAccount): string => stableId(`mail ${user} ${host}`);
export const calendarId = ({ login, url }: CalendarAccount): string => stableId(`calendar ${login?.user} ${url}`);

const IDS = {
  imapUrl: (url: string) => mailId(mailAccountAt(url)),
  calendarUrl: (url: string) => calendarId(calendarAccountAt(url)),
};

/**
 * The saved accounts with this one, in place of the same one or the one that is `replaced`. It keeps that one's place,
 * since accounts of one name are told apart by their order.
 */
export async function accountsWith(
  backend: SetUpBackend,
  name: keyof typeof IDS,
  url: string | undefined,
  replaced?: string,
) {
  const saved = ((await backend.saved(name)) ?? []) as string[];
  const gives = (one: string) => [replaced, url && IDS[name](url)].includes(IDS[name](one));
  const accounts = [...new Set([...saved.map((one) => (gives(one) ? url : one)), url])].flatMap((one) => one ?? []);
  return { [name]: accounts.length > 0 ? accounts : undefined };
}

export const withLogin = (address: string, scheme: string, user: string, password: string) =>
  address.replace(
    /^(\w+:\/\/)?/,
    (given) => `${given || scheme}${encodeURIComponent(user)}:${encodeURIComponent(password)}@`,
  );

/** All but the password, which is never sent to a server that it was not typed for. */
export function mailAnswers(account: MailAccount): Answers {
  const { user, oauth } = account;
  const server = addressOf({ ...account, user: "u", password: "p", oauth: undefined, skip: [] })
    .replace("u:p@", "")
    .replace(/^imaps:\/\/([^/?]+):993\b/, "$1");
  return {
    ...(ADDRESS.test(user) && { mail: user }),
    "mail-server": server,
    ...(oauth ? { "microsoft-client-id": oauth.clientId } : { "mail-user": user }),
  };
}

/** Only a bare server is given back: any longer address may be what opens the calendar. */
export function calendarAnswers({ url, login }: CalendarAccount): Answers {
  const { href, origin, protocol } = new URL(url);
  const isBare = href === `${origin}/` && protocol === "https:";
  return login && isBare ? { calendar: origin, "calendar-user": login.user } : {};
}
