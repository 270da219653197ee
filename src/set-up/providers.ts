interface Provider {
  domains: RegExp;
  imap: string;
  /** How to come by a password that IMAP takes. */
  password: string;
  /** Its app passwords are shown in groups, whose spaces are no part of them. */
  grouped?: true;
}

const PROVIDERS: Provider[] = [
  {
    domains: /^(gmail|googlemail)\.com$/,
    imap: "imap.gmail.com",
    password:
      "Gmail does not take your usual password here. It takes an app password: 16 letters that give access to your Google " +
      "Account, and not only its mail. Insula only reads the mail, and you can withdraw it at any time. " +
      "Turn on 2-Step Verification, then make one at " +
      "https://myaccount.google.com/apppasswords",
    grouped: true,
  },
  {
    domains: /^(icloud|me|mac)\.com$/,
    imap: "imap.mail.me.com",
    password:
      "iCloud takes an app-specific password. Make one at https://account.apple.com, under Sign-In and Security.",
  },
  {
    domains: /^fastmail\.(com|fm)$/,
    imap: "imap.fastmail.com",
    password: "Fastmail takes an app password. Make one in its Settings, under Privacy & Security.",
  },
  {
    domains: /^(yahoo\.(com|ca|de|fr|es|it|co\.uk|com\.au)|ymail\.com)$/,
    imap: "imap.mail.yahoo.com",
    password: "Yahoo takes an app password. Make one under Account security.",
    grouped: true,
  },
  {
    domains: /^aol\.com$/,
    imap: "imap.aol.com",
    password: "AOL takes an app password. Make one under Account security.",
    grouped: true,
  },
  {
    domains: /^gmx\.(net|de|at|ch)$/,
    imap: "imap.gmx.net",
    password: "GMX needs IMAP turned on in its settings first.",
  },
  {
    domains: /^(proton\.me|protonmail\.com|pm\.me)$/,
    imap: "imap://127.0.0.1:1143",
    password: "Proton is read through its Bridge, which must run on this machine. Give the password that Bridge shows.",
  },
];

const domainOf = (address: string) => address.toLowerCase().split("@").at(-1) ?? "";

const MICROSOFTS_DOMAINS = /^(outlook|hotmail|live|msn)\.(com?\.)?[a-z]+$/;

export const serverFor = (address: string): string | undefined =>
  MICROSOFTS_DOMAINS.test(domainOf(address))
    ? "outlook.office365.com"
    : PROVIDERS.find(({ domains }) => domains.test(domainOf(address)))?.imap;

/** For an address at a domain of one's own. */
export const providerAt = (server: string): Provider | undefined =>
  PROVIDERS.find(({ imap }) => imap === server.toLowerCase().replace(/\?.*/, ""));

/** Those take no password. */
export const isMicrosofts = (server: string): boolean =>
  /^(imaps?:\/\/)?(outlook\.office(365)?|imap-mail\.outlook)\.com([:/?]|$)/i.test(server);
