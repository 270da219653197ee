import { counted } from "../events/counted.ts";
import { addressOf, type MailAccount, mailAccountAt, withNewestToken } from "../settings/accounts.ts";
import { checkMail } from "../sources/mail/account.ts";
import { isFolderCalled } from "../sources/mail/folders.ts";
import type { MailNetwork } from "../sources/mail/network.ts";
import { type Interview, must } from "./interview.ts";
import { signInToMicrosoft } from "./microsoft.ts";
import { ADDRESS } from "./owner.ts";
import { isMicrosofts, providerAt, serverFor } from "./providers.ts";
import { accountsWith, mailId, withLogin } from "./saved-accounts.ts";

type Checked = Awaited<ReturnType<typeof checkMail>>;

/** For a saved account, whose refresh token is replaced at each login. */
export const mailNetwork = ({ io, backend }: Interview): MailNetwork => ({
  ...io,
  async keepSignIn(account) {
    if (backend.maySet("imapUrl"))
      await backend.save({ imapUrl: withNewestToken(await backend.saved("imapUrl"), account) });
  },
});

const logIn = (ask: Interview, account: MailAccount, network = mailNetwork(ask)) =>
  ask.while("Logging in", () => checkMail(account, network));

const filedIn = ({ folders }: Checked) => folders.filter(({ path, holds }) => holds === "received" && path !== "INBOX");

function report(ask: Interview, { user, skip }: MailAccount, checked: Checked): void {
  const leftOut = skip.length > 0 ? `, less ${skip.join(", ")}` : "";
  const filed = filedIn(checked).length;
  const others = filed > 0 ? `, and ${counted(filed, "other folder")} to read${leftOut}` : "";
  ask.good(`Logged in to ${user}: ${counted(checked.inInbox, "mail")} in the inbox${others}.`);
  if (!checked.sentFolder)
    ask.warn("No sent folder was found, so your answers would go unseen. Add ?sent=NAME after the server's name.");
}

export async function tryMail(ask: Interview, account: MailAccount): Promise<void> {
  const checked = await logIn(ask, account);
  report(ask, account, checked);
  if (checked.unknown.length > 0)
    ask.warn(`No folder is called ${checked.unknown.join(" or ")} any more. Choose the folders to leave out again.`);
}

async function foldersLeftOut(ask: Interview, { skip }: MailAccount, checked: Checked): Promise<string[]> {
  const standing = skip.filter((name) => !checked.unknown.includes(name));
  const filed = filedIn(checked).filter((folder) => !standing.some((name) => isFolderCalled(folder, name)));
  const names = [...standing, ...filed.map(({ path }) => path)].sort();
  const message = "Any folders to leave out? Junk, trash and drafts are left out already.";
  return names.length > 0 || ask.has("skip-folders") ? ask.pick("skip-folders", message, names, standing) : [];
}

const schemeFor = (server: string) => (/:143\b/.test(server) ? "imap://" : "imaps://");
const withScheme = (server: string) => (/^\w+:\/\//.test(server) ? server : schemeFor(server) + server);

async function withPassword(ask: Interview, address: string, server: string): Promise<MailAccount> {
  const provider = providerAt(server);
  const user =
    provider && !ask.has("mail-user")
      ? address
      : await ask.ask({ flag: "mail-user", message: "Its user name", otherwise: address });
  const typed = await ask.ask({
    flag: "mail-password",
    message: "Its password",
    about: provider?.password ?? "It is kept as a secret, and never shown again.",
    secret: true,
  });
  return mailAccountAt(
    withLogin(server, schemeFor(server), user, provider?.grouped ? typed.replace(/\s/g, "") : typed),
  );
}

const askServer = (ask: Interview) =>
  ask.ask({
    flag: "mail-server",
    message: "Its IMAP server",
    about: "For Google Workspace it is imap.gmail.com, and for Microsoft 365 outlook.office365.com.",
    check: (answer) =>
      must(
        /^(imaps?:\/\/)?[^\s/@]+\/?(\?\S+)?$/i.test(answer) && URL.canParse(withScheme(answer)),
        "Write it like imap.example.com or imap.example.com:993.",
      ),
  });

export async function mail(ask: Interview): Promise<void> {
  const { imapUrl: accounts, owner: known } = ask.config();
  const adds = accounts.length > 0 && !ask.mending;
  if (adds) ask.tell(`Insula listens to ${accounts.map(({ user }) => user).join(", ")}.`);
  const wanted = adds
    ? "Add a mailbox, or change a password?"
    : "Listen to your mail? It is only ever read, and stays unread.";
  if (!(await ask.wants("mail", wanted))) return;

  const address = await ask.ask({
    flag: "mail",
    message: "The mailbox's address",
    otherwise: adds ? undefined : known.find((one) => ADDRESS.test(one)),
    check: (answer) => must(ADDRESS.test(answer), "Write it like dana@example.com."),
  });
  const server = (!ask.has("mail-server") && serverFor(address)) || (await askServer(ask));
  const mended = accounts.find((one) => mailId(one) === ask.mending);
  let account =
    isMicrosofts(server) || ask.has("microsoft-client-id")
      ? await signInToMicrosoft(ask, address, withScheme(server), mended?.oauth?.issuer)
      : await withPassword(ask, address, server);
  const before = mended ?? accounts.find((one) => mailId(one) === mailId(account));
  account.skip = [...new Set([...account.skip, ...(before?.skip ?? [])])];

  const keepSignIn = async (renewed: MailAccount) => {
    account = renewed;
  };
  const checked = await logIn(ask, account, { ...ask.io, keepSignIn });
  account = { ...account, skip: await foldersLeftOut(ask, account, checked) };
  const isKnown = known.some((one) => one.toLowerCase() === address.toLowerCase());
  await ask.save({
    ...(await accountsWith(ask.backend, "imapUrl", addressOf(account), ask.mending)),
    ...(!isKnown && ask.backend.maySet("owner") && { owner: [...known, address] }),
  });
  report(ask, account, checked);
}

export async function folders(ask: Interview): Promise<void> {
  const savedNow = async () => (((await ask.backend.saved("imapUrl")) ?? []) as string[]).map(mailAccountAt);
  const accounts = (await savedNow()).filter((one) => !ask.mending || mailId(one) === ask.mending);
  const user = accounts.length > 1 && (await ask.ask({ flag: "mail", message: "The mailbox's address" }));
  const account = accounts.find((one) => !user || one.user.toLowerCase() === user.toLowerCase());
  must(account, "There is no such mailbox. Add it first.");
  const checked = await logIn(ask, account);
  const skip = await foldersLeftOut(ask, account, checked);
  // Its token may have been renewed meanwhile.
  const newest = (await savedNow()).find((one) => mailId(one) === mailId(account));
  must(newest, "That mailbox has been removed.");
  await ask.save(await accountsWith(ask.backend, "imapUrl", addressOf({ ...newest, skip })));
  report(ask, { ...account, skip }, checked);
}
