import { closeSync, openSync, writeSync } from "node:fs";
import { DAY, HOUR, MINUTE } from "../src/events/time.ts";
import { WORDS } from "./mail-words.ts";

interface Person {
  name: string;
  address: string;
}

interface Mail {
  from: Person;
  to: Person[];
  subject: string;
  text?: string;
  html?: string;
  attachmentBytes?: number;
  headers?: string[];
  /** The ids of the mails before it in its thread. */
  references?: string[];
}

type Sent = Mail & { id: string; at: number };

const OWNER: Person = { name: "Dana Whitlock", address: "dana@example.com" };
/** 07:00 on a Monday in Chicago. */
const FIRST_MORNING_AT = Date.parse("2026-01-05T07:00:00-06:00");
const MAILS_A_DAY = 60;
const WAKING_MS = 14 * HOUR;
const OPEN_THREADS = 12;

/** Seeded choices, from a linear congruential generator. */
function dice(seed: number) {
  let state = seed >>> 0;
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  const pick = <Item>(items: Item[]) => items[between(0, items.length - 1)] as Item;
  const fill = (pattern: string): string =>
    pattern.replace(/\{(\w+)\}/g, (_, name) => fill(pick(WORDS[name as keyof typeof WORDS])));
  const several = (least: number, most: number, make: () => string) =>
    Array.from({ length: between(least, most) }, make);
  return { fraction, between, pick, fill, several };
}

type Dice = ReturnType<typeof dice>;

const slug = (name: string) =>
  name
    .normalize("NFD")
    .replace(/[^A-Za-z]/g, "")
    .toLowerCase();
const firstName = ({ name }: Person) => name.split(" ")[0];
const wrapped = (text: string) => text.replace(/(?=.{73})(.{1,72}) /g, "$1\n");
const business = (name: string, mailbox: string): Person => ({ name, address: `${mailbox}@${slug(name)}.example.com` });

function colleague({ fill }: Dice): Person {
  const name = fill("{first} {last}");
  return { name, address: `${slug(name)}@example.org` };
}

function letter({ fill, several, fraction }: Dice, from: Person, to: Person, point: string): string {
  const remarks = several(0, fraction() < 0.15 ? 6 : 2, () => several(1, 4, () => fill("{remark}")).join(" "));
  const body = [fill(`{greeting} ${firstName(to)},`), fill(point), ...remarks, fill(`{closing}\n${firstName(from)}`)];
  return wrapped(body.join("\n\n"));
}

function opening(roll: Dice): Mail {
  const other = colleague(roll);
  const [from, to] = roll.fraction() < 0.2 ? [OWNER, other] : [other, OWNER];
  return {
    from,
    to: roll.fraction() < 0.25 ? [to, colleague(roll), colleague(roll)] : [to],
    subject: roll.fill("{client} {thing}: {stage}"),
    text: letter(roll, from, to, roll.fraction() < 0.4 ? "{ask}" : "{remark}"),
    attachmentBytes: roll.fraction() < 0.12 ? roll.between(10_000, 150_000) : undefined,
  };
}

function reply(roll: Dice, earlier: Sent): Mail {
  const [from = OWNER, ...others] = earlier.to;
  const words = letter(
    roll,
    from,
    earlier.from,
    earlier.text?.split("\n\n")[1]?.includes("?") ? "{answer}" : "{remark}",
  );
  const [date, sender] = [new Date(earlier.at).toUTCString(), `${earlier.from.name} <${earlier.from.address}>`];
  const history =
    roll.fraction() < 0.7
      ? `On ${date}, ${sender} wrote:\n${earlier.text?.replace(/^/gm, "> ")}`
      : `-----Original Message-----\nFrom: ${sender}\nSent: ${date}\nTo: ${from.name}\nSubject: ${earlier.subject}\n\n${earlier.text}`;
  const text = `${words}\n\n${history}`;
  return {
    from,
    to: [earlier.from, ...others],
    subject: earlier.subject.replace(/^(?:Re: )?/, "Re: "),
    text,
    html:
      roll.fraction() < 0.5
        ? `<div dir="ltr">${text.replaceAll("<", "&lt;").replaceAll("\n", "<br>\n")}</div>`
        : undefined,
    references: [...(earlier.references ?? []), earlier.id],
  };
}

const CELL = `<td style="padding:12px 24px;font-family:Helvetica,Arial,sans-serif;font-size:16px;line-height:24px;color:#222222">`;

const page = (preview: string, paragraphs: string[]): string =>
  `<!doctype html><html><head><style>a{color:#0b57d0} @media (max-width:600px){table{width:100%}}</style></head><body>
<div style="display:none;max-height:0">${preview}</div>
${paragraphs.map((words, index) => `<table role="presentation" width="600" cellpadding="0" cellspacing="0"><tr>${CELL}\n<p>${words}</p>\n<a href="https://example.com/c/${index}?utm_source=mail&amp;utm_medium=email">More</a></td></tr></table>`).join("\n")}
</body></html>`;

function newsletter({ fill, several, fraction }: Dice): Mail {
  const from = business(fill("{client}"), "letters");
  const stories = [...several(8, 30, () => several(1, 4, () => fill("{story}")).join(" ")), "Unsubscribe at any time."];
  return {
    from,
    to: [OWNER],
    subject: fill("This week in {topic}"),
    text: fraction() < 0.7 ? wrapped(stories.join("\n\n")) : undefined,
    html: page(fill("{story}"), stories),
    headers: [`List-Unsubscribe: <mailto:${from.address}>`, "Precedence: bulk"],
  };
}

function notice({ fill, several, between, fraction }: Dice): Mail {
  const from = business(fill("{client}"), "no-reply");
  if (fraction() < 0.1) return { from, to: [OWNER], subject: "About your booking", text: wrapped(fill("{visit}")) };
  const lines = [
    "Thank you for your order.",
    ...several(1, 6, () => fill(`{goods}: $${between(3, 80)}.${between(10, 99)}`)),
  ];
  return {
    from,
    to: [OWNER],
    subject: `Receipt for order ${between(10_000, 99_999)}`,
    html: page("Your receipt", lines),
  };
}

const quotedPrintable = (text: string): string =>
  Buffer.from(text)
    .toString("latin1")
    .replace(/[=\x80-\xFF]/g, (byte) => `=${byte.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/(?=.{77})(.{70,73}(?<!=.?))/g, "$1=\n");

const textPart = (type: string, text: string): string =>
  `Content-Type: text/${type}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${quotedPrintable(text)}\n`;

const multipart = (type: string, parts: string[]): string =>
  parts.length === 1
    ? parts.join("")
    : `Content-Type: multipart/${type}; boundary="${type}"\n\n${parts.map((part) => `--${type}\n${part}`).join("")}--${type}--\n`;

const attachmentPart = (bytes: number, filler: string): string =>
  `Content-Type: application/pdf\nContent-Disposition: attachment; filename="draft.pdf"\nContent-Transfer-Encoding: base64\n\n${Buffer.alloc(
    bytes,
    filler,
  )
    .toString("base64")
    .replace(/.{1,76}/g, "$&\n")}`;

function header({ name, address }: Person): string {
  return `${/^[ -~]*$/.test(name) ? name : `=?utf-8?B?${Buffer.from(name).toString("base64")}?=`} <${address}>`;
}

function mboxRecord({
  id,
  at,
  from,
  to,
  subject,
  text,
  html,
  attachmentBytes,
  headers = [],
  references,
}: Sent): string {
  const date = new Date(at).toUTCString();
  const [weekday, day, month, year, time] = date.replace(",", "").split(" ");
  const body = multipart(
    "alternative",
    [text && textPart("plain", text), html && textPart("html", html)].filter((part) => part !== undefined),
  );
  return [
    `From ${from.address} ${weekday} ${month} ${day} ${time} ${year}`,
    `Received: from mail.example.net by mx.example.com with ESMTPS;\n\t${date}`,
    `Message-ID: ${id}\nDate: ${date}\nFrom: ${header(from)}\nTo: ${to.map(header).join(", ")}\nSubject: ${subject}`,
    ...(references ? [`In-Reply-To: ${references.at(-1)}`, `References: ${references.join("\n ")}`] : []),
    ...headers,
    "MIME-Version: 1.0",
    `${multipart("mixed", attachmentBytes ? [body, attachmentPart(attachmentBytes, id)] : [body])}\n`,
  ].join("\n");
}

/** Lifelike mail to and from Dana Whitlock, 60 a day, as an mbox's records. The same seed gives the same bytes. */
export function* mailRecords(seed: number): Generator<string, never> {
  const roll = dice(seed);
  const open: Sent[] = [];
  for (let index = 0; ; index += 1) {
    const intoDay = (((index % MAILS_A_DAY) + roll.fraction()) / MAILS_A_DAY) * WAKING_MS;
    const at = FIRST_MORNING_AT + Math.floor(index / MAILS_A_DAY) * DAY + Math.floor(intoDay / MINUTE) * MINUTE;
    const kind = roll.fraction();
    const [earlier] = kind < 0.35 ? open.splice(roll.between(0, Math.max(0, open.length - 1)), 1) : [];
    const mail = earlier ? reply(roll, earlier) : (kind < 0.55 ? opening : kind < 0.83 ? newsletter : notice)(roll);
    const sent = { ...mail, at, id: `<${seed}.${index}@mail.example.net>` };
    if (kind < 0.55 && roll.fraction() < (earlier ? 0.55 : 0.9)) open.push(sent);
    if (open.length > OPEN_THREADS) open.shift();
    yield mboxRecord(sent);
  }
}

/** A record as a mail server would hold it, had it come at that instant. */
export function delivered(record: string, at: number): { raw: string; box: string } {
  const raw = record.replace(/^From .*\n/, "").replace(/^Date: .*/m, `Date: ${new Date(at).toUTCString()}`);
  return { raw, box: /^From: (.*)/m.exec(raw)?.[1] === header(OWNER) ? "Sent" : "INBOX" };
}

export function writeMailbox(path: string, count: number, seed: number): void {
  const records = mailRecords(seed);
  const file = openSync(path, "w");
  try {
    for (let index = 0; index < count; index += 1) writeSync(file, records.next().value);
  } finally {
    closeSync(file);
  }
}
