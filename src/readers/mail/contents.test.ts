import { describe, expect, test } from "vitest";
import { base64, lockedPdf, type MimePart, mailOf, pdfOf, scannedPdf, sealed } from "../../../test/attachments.ts";
import { mail, readFile } from "../../../test/files.ts";
import { listening } from "../../../test/listening.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";

const HTML = { "Content-Type": "text/html; charset=utf-8" };
const NOTE: MimePart = ["text/plain", "See the attachment."];
const BILL: MimePart = ["application/pdf", pdfOf("Amount due\t$84.20\nDue date\tMarch 20, 2026"), "bill.pdf"];
const BILL_READ = { name: "bill.pdf", text: "Amount due: $84.20\nDue date: March 20, 2026" };

const marked = (thing, headers = {}) =>
  mail(
    { ...HTML, ...headers },
    `<script type="application/ld+json">${JSON.stringify(thing)}</script><p>Gute Reise</p>`,
  );
const TRAIN = {
  "@type": "TrainReservation",
  reservationNumber: "Q7",
  reservationFor: {
    departureStation: { name: "Köln Hbf" },
    arrivalStation: { name: "Bonn Hbf" },
    departureTime: "2026-03-09T08:12:00+01:00",
  },
};
const INVITATION =
  "BEGIN:VCALENDAR\nMETHOD:REQUEST\nBEGIN:VEVENT\nUID:u\nDTSTART:20260305T150000Z\nSUMMARY:Büro\nEND:VEVENT\nEND:VCALENDAR";
const smime = (part: Buffer) =>
  mail(
    { "Content-Type": "application/pkcs7-mime; name=smime.p7m", "Content-Transfer-Encoding": "base64" },
    base64(part),
  );
const checked = (...results: string[]) =>
  results.map((result) => `Authentication-Results: ${result}\n`).join("") + marked(TRAIN);

/** What the message holds. A field given as undefined must be missing. */
const MAILS: [name: string, raw: string, holds: object][] = [
  [
    "a table, beside a plain part that is a stub",
    mailOf(
      { "Content-Type": "multipart/alternative; boundary=part" },
      ["text/plain", "Open this mail in a browser."],
      ["text/html", "<table><tr><th>Amount due<th>Due date<tr><td>$84.20<td>March 20</table>"],
    ),
    { text: "Amount due: $84.20\nDue date: March 20" },
  ],
  [
    "attachments' names, and a PDF's text",
    mailOf({}, NOTE, ["image/jpeg", "JFIF", "roof.jpg"], ["application/octet-stream", BILL[1], "bill.pdf"]),
    { text: "See the attachment.", attachments: [{ name: "roof.jpg" }, BILL_READ] },
  ],
  [
    "a PDF after a photo of 3 MiB",
    mailOf({}, NOTE, ["image/jpeg", Buffer.alloc(3 * 2 ** 20), "roof.jpg"], BILL),
    { text: "See the attachment.", attachments: [{ name: "roof.jpg" }, BILL_READ] },
  ],
  [
    "a scan, a locked PDF and a broken one, which lose only themselves",
    mailOf(
      {},
      NOTE,
      ...[scannedPdf(), lockedPdf(), BILL[1].slice(0, 90)].map((pdf): MimePart => ["application/pdf", pdf, "a.pdf"]),
      BILL,
    ),
    {
      attachments: [
        { unread: "it holds no text, like a scan" },
        { unread: "it is locked with a password" },
        { unread: "it is damaged" },
        BILL_READ,
      ],
    },
  ],
  [
    "a reservation in markup",
    marked(TRAIN),
    { bookings: [{ kind: "train", title: "Train from Köln Hbf to Bonn Hbf", start: Date.parse("2026-03-09T07:12Z") }] },
  ],
  ...["text/calendar", "application/octet-stream"].map((type): (typeof MAILS)[number] => [
    `an invitation in Latin-1, sent as ${type}`,
    mailOf({}, NOTE, [`${type}; charset=iso-8859-1`, Buffer.from(INVITATION, "latin1"), "invite.ics"]),
    { bookings: [{ kind: "invitation", title: "Büro" }] },
  ]),
  [
    "a forward with no words of its own",
    mail(
      { Subject: "Fwd: Fees", "In-Reply-To": "<asked>" },
      "---------- Forwarded message ---------\nFrom: Bo Park <bo@example.com>\nSubject: Fees\n\nPlease pay by Friday.",
    ),
    {
      text: "",
      forward: true,
      replyTo: undefined,
      forwarded: { from: "bo@example.com", text: "Please pay by Friday." },
    },
  ],
  [
    "a mail that is forwarded as an attachment",
    mailOf({}, NOTE, ["message/rfc822", mail({ From: "bo@example.com" }, "Please pay by Friday.")]),
    { text: "See the attachment.", forwarded: { from: "bo@example.com", text: "Please pay by Friday." } },
  ],
  ["a spam verdict, and no booking", marked(TRAIN, { "X-Spam-Flag": "YES" }), { spam: true, bookings: undefined }],
  [
    "the provider's failed DMARC check, over a pass that the sender wrote",
    checked("mx.example.com; dmarc=fail", "mx.example.com; dmarc=pass"),
    { dmarcFailed: true, bookings: undefined },
  ],
  [
    "no failed check that is another server's",
    checked("mx.example.com; spf=pass", "relay.example.org; dmarc=fail"),
    { dmarcFailed: undefined, bookings: [{ kind: "train" }] },
  ],
  [
    "an automatic reply that only its subject shows",
    mail({ Subject: "Automatische Antwort: Miete" }),
    { bulk: true, automatic: true },
  ],
  ["a person's word that they are away", mail({ Subject: "Out of office next week" }), { bulk: undefined }],
  ["a mail whatever its X-Folder says", mail({ "X-Folder": "\\Dana\\Deleted Items" }), { text: "Hello" }],
  [
    "the text inside an S/MIME signature",
    smime(sealed("Content-Type: text/plain\r\n\r\nPlease sign by Friday.\r\n")),
    { text: "Please sign by Friday.", unread: undefined, attachments: undefined },
  ],
  ["that it is encrypted", smime(sealed("", { encrypted: true })), { unread: "it is encrypted with S/MIME" }],
  [
    "that its signature is damaged",
    smime(sealed("Hello").subarray(0, 20)),
    { unread: "its S/MIME wrapping is damaged" },
  ],
  [
    "that it is PGP",
    mail({}, "-----BEGIN PGP MESSAGE-----\n\nhQEMA"),
    { text: "", unread: "it is encrypted with PGP" },
  ],
  [
    "that its text is in winmail.dat",
    mailOf({}, ["text/plain", ""], ["application/ms-tnef", "x", "winmail.dat"]),
    { unread: expect.stringContaining("winmail.dat") },
  ],
];

const fieldsOf = (message, holds: object) => Object.fromEntries(Object.keys(holds).map((key) => [key, message?.[key]]));

test.each(MAILS)("a file gives %s", async (_, raw, holds) => {
  const { events, warnings } = await readFile(raw);
  expect(fieldsOf(events[0], holds)).toMatchObject(holds);
  expect(warnings).toEqual(holds.unread ? [expect.stringMatching(/file: its text was not read, because/)] : []);
});

describe.skipIf(noDovecot)("a real Dovecot", () => {
  const AT = Date.parse("2026-03-02T15:00Z");

  test("gives the same, and a new mail that cannot be read leaves a note", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    for (const [index, [, raw]] of MAILS.entries()) dovecot.deliver(`Message-ID: <${index}>\n${raw}`, AT);
    await dana.advanceTo("2026-03-02T09:03");
    const stored = new Map((await dana.stored()).map((message) => [message.id, message]));
    for (const [index, [name, , holds]] of MAILS.entries())
      expect.soft(fieldsOf(stored.get(`${index}`), holds), name).toMatchObject(holds);
    expect((await dana.told()).map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/INBOX holds a mail from .* encrypted with S\/MIME\. So it is with 3 more/),
    );
  });

  test("has its drafts, its deleted mail and its folder for junk left out", async () => {
    const dovecot = await realDovecot();
    const withId = (id: string) => mail({ "Message-ID": `<${id}>` });
    dovecot.deliver(withId("draft"), AT, "INBOX", "D");
    dovecot.deliver(withId("deleted"), AT, "INBOX", "ST");
    dovecot.deliver(withId("junk"), AT, "Held");
    dovecot.deliver(withId("read"), AT, "INBOX", "S");
    const dana = await listening({ imapUrl: `${dovecot.url}?folder=Held` });
    expect((await dana.stored()).map(({ id }) => id)).toEqual(["read"]);
  });

  test("has no secret stored from any part of a mail", async () => {
    const dovecot = await realDovecot();
    const line = (place: string) => `password: Xk9-${place}-77`;
    const parts: MimePart[] = [
      [
        "text/html",
        marked({ "@type": "Invoice", provider: line("payee"), paymentStatus: "PaymentDue" }).split("\n\n")[1],
      ],
      ["application/pdf", pdfOf(line("pdf")), line("name")],
      ["text/calendar", INVITATION.replace("Büro", line("title"))],
      ["message/rfc822", mail({ Subject: line("subject") }, line("forward"))],
    ];
    dovecot.deliver(mailOf({}, ...parts), AT);
    const dana = await listening({ imapUrl: dovecot.url });
    const [message] = await dana.stored();
    expect(JSON.stringify(message).match(/password: \[hidden\]/g)).toHaveLength(6);
    const tables = await dana.store.db.introspection.getTables();
    const rows = await Promise.all(tables.map(({ name }) => dana.store.db.selectFrom(name).selectAll().execute()));
    expect(JSON.stringify(rows)).not.toContain("Xk9");
  });
});
