import { counted } from "../events/counted.ts";
import { UsageError } from "../events/errors.ts";
import { isName } from "../events/people.ts";
import { pollOnce } from "../mind/listening/polls.ts";
import { sourcesFrom } from "../run/daemon/source-edges.ts";
import { calendarAccountAt, mailAccountAt } from "../settings/accounts.ts";
import { checkCalendar } from "../sources/calendar/account.ts";
import { checkMail } from "../sources/mail/account.ts";
import { type Interview, must } from "./interview.ts";
import { providerAt, providerOf, takesOnlyOAuth } from "./providers.ts";

const ADDRESS = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
const parts = (list: string) => list.split(",").flatMap((part) => part.trim() || []);

export async function owner(ask: Interview): Promise<void> {
  const { owner: known, tz: zone } = ask.config();
  const names = await ask.ask({
    flag: "name",
    message: "What do people call you? Like: Dana, Dana Whitlock",
    otherwise: known.filter(isName).join(", ") || undefined,
    check: (answer) =>
      must(parts(answer).length > 0 && parts(answer).every(isName), "Give a name here. Addresses come next."),
  });
  const addresses = await ask.ask({
    flag: "addresses",
    message: "Your mail addresses and phone numbers, with commas between them",
    otherwise: known.filter((one) => !isName(one)).join(", "),
    check: (answer) =>
      must(
        parts(answer).every((one) => ADDRESS.test(one) || /^\+?[\d\s().-]{7,}$/.test(one)),
        "Write them like dana@example.com, +1 555 555 0100.",
      ),
  });
  const tz = await ask.setting("tz", {
    flag: "tz",
    message: "Your time zone",
    otherwise: (!ask.isSet("tz") && ask.zoneHere) || zone,
  });
  await ask.save({ owner: [...parts(names), ...parts(addresses)], tz });
}

/** Adds an account to the saved ones, in place of any that is the same one. */
function saveAccount(
  ask: Interview,
  name: "imapUrl" | "calendarUrl",
  url: string,
  identityOf: (url: string) => string,
): Promise<void> {
  const saved = (ask.keeper.saved(name) ?? []) as string[];
  return ask.save({ [name]: [...saved.filter((one) => identityOf(one) !== identityOf(url)), url] });
}

const withLogin = (address: string, scheme: string, user: string, password: string) =>
  address.replace(
    /^(\w+:\/\/)?/,
    (given) => `${given || scheme}${encodeURIComponent(user)}:${encodeURIComponent(password)}@`,
  );

export async function mail(ask: Interview): Promise<void> {
  const { imapUrl: accounts, owner: known } = ask.config();
  if (accounts.length > 0) ask.tell(`Insula listens to ${accounts.map(({ user }) => user).join(", ")}.`);
  const wanted =
    accounts.length > 0
      ? "Add a mailbox, or change a password?"
      : "Listen to your mail? It is only ever read, and stays unread.";
  if (!(await ask.wants("mail", wanted))) return;

  const address = await ask.ask({
    flag: "mail",
    message: "The mailbox's address",
    otherwise: accounts.length === 0 ? known.find((one) => ADDRESS.test(one)) : undefined,
    check: (answer) => must(ADDRESS.test(answer), "Write it like dana@example.com."),
  });
  const usual = ask.has("mail-server") ? undefined : providerOf(address)?.imap;
  must(
    ask.has("mail-server") || !takesOnlyOAuth(address),
    "Microsoft lets programs in only by OAuth, which Insula lacks. Forward that mail to another account, and give that one.",
  );
  const server =
    usual ??
    (await ask.ask({
      flag: "mail-server",
      message: "Its IMAP server (for Google Workspace, imap.gmail.com)",
      check: (answer) =>
        must(
          /^(imaps?:\/\/)?[^\s/@]+\/?(\?\S+)?$/i.test(answer),
          "Write it like imap.example.com or imap.example.com:993.",
        ),
    }));
  const provider = providerAt(server);
  const user =
    provider && !ask.has("mail-user")
      ? address
      : await ask.ask({ flag: "mail-user", message: "Its user name", otherwise: address });
  const password = await ask.ask({
    flag: "mail-password",
    message: "Its password",
    about: provider?.password,
    secret: true,
  });

  const url = withLogin(
    server,
    /:143\b/.test(server) ? "imap://" : "imaps://",
    user,
    provider?.grouped ? password.replace(/\s/g, "") : password,
  );
  const { inInbox, sentFolder } = await ask.while("Logging in", () => checkMail(mailAccountAt(url), ask.reach));
  await saveAccount(ask, "imapUrl", url, (one) => `${mailAccountAt(one).user} ${mailAccountAt(one).host}`);
  if (ask.keeper.maySet("owner") && !known.some((one) => one.toLowerCase() === address.toLowerCase()))
    await ask.save({ owner: [...known, address] });
  ask.good(`Logged in: ${counted(inInbox, "mail")} in the inbox. The password is kept as a secret.`);
  if (!sentFolder)
    ask.warn("No sent folder was found, so your answers would go unseen. Add ?sent=NAME after the server's name.");
}

export async function calendar(ask: Interview): Promise<void> {
  const { calendarUrl: known, tz } = ask.config();
  const wanted =
    known.length > 0 ? "Add another calendar?" : "Follow a calendar? Insula catches a message that clashes with it.";
  if (!(await ask.wants("calendar", wanted))) return;
  const withScheme = (answer: string) => (/^\w+:\/\//.test(answer) ? answer : `https://${answer}`);
  let url = withScheme(
    await ask.ask({
      flag: "calendar",
      message: "The calendar's address",
      about:
        'Google: the "secret address in iCal format", in the calendar\'s settings.\n' +
        "iCloud: https://caldav.icloud.com\nFastmail: https://caldav.fastmail.com\nOthers: any .ics link or CalDAV server.",
      check: (answer) => calendarAccountAt(withScheme(answer)),
    }),
  );
  const needsNoLogin = calendarAccountAt(url).login !== undefined || /^webcal|\.ics\b/i.test(url);
  const user =
    needsNoLogin && !ask.has("calendar-user")
      ? ""
      : await ask.ask({ flag: "calendar-user", message: "Its user name, if it needs one", otherwise: "" });
  if (user)
    url = withLogin(
      url,
      "https://",
      user,
      await ask.ask({ flag: "calendar-password", message: "Its password, or app password", secret: true }),
    );

  const entries = await ask.while("Reading it", () => checkCalendar(calendarAccountAt(url), ask.reach, tz));
  await saveAccount(
    ask,
    "calendarUrl",
    url,
    (one) => `${calendarAccountAt(one).login?.user} ${calendarAccountAt(one).url}`,
  );
  ask.good(`It has ${counted(entries.length, "entry", "entries")} in the coming year.`);
}

export async function messages(ask: Interview): Promise<void> {
  if (process.platform !== "darwin" && !ask.has("imessage")) return;
  if (!ask.has("imessage") && (ask.config().imessage || !ask.live)) return;
  if (!(await ask.confirm("imessage", "Listen to Messages on this Mac?", false)))
    return ask.save({ imessage: undefined });
  ask.tell(
    "That needs Full Disk Access. In System Settings, Privacy & Security, Full Disk Access, add your terminal and " +
      `${process.execPath} (press ⌘⇧G there to type a path). A terminal must be restarted after that.`,
  );
  const sources = await sourcesFrom(ask.config({ imessage: "on" }), ask.reach);
  for (const listener of sources.filter(({ gives }) => gives === "imessage")) {
    const heard = await ask.while("Opening Messages", () => pollOnce(listener, undefined, ask.world.now()));
    if (heard.status === "failed") throw new UsageError(`Messages cannot be read: ${heard.detail}.`);
  }
  await ask.save({ imessage: "on" });
  ask.good("Messages can be read.");
}
