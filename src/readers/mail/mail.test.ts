import { describe, expect, test } from "vitest";
import { mail, mbox, readFile } from "../../../test/files.ts";
import { readMail } from "./mail.ts";
import { readMbox } from "./mbox.ts";

const read = async (headers, body) => (await readFile(mail(headers, body))).events;
const one = async (headers, body) => (await read(headers, body))[0];
const HTML = { "Content-Type": "text/html; charset=utf-8" };

describe("a mailbox", () => {
  const tricky = mbox(mail({}, "One\n\nFrom here on, all is well.\n>From the top."), mail({}, "Two"));

  test.each([1, 7, 401, 10_000])("keeps body lines that start with From, in chunks of %i bytes", async (size) => {
    const bytes = Buffer.from(tricky.repeat(3).replaceAll("\n", "\r\n"));
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const texts = [];
    for await (const { event } of readMbox({ name: "box", chunks: chunks() }, { zone: "UTC" })) texts.push(event.text);
    expect(texts).toEqual(Array(3).fill(["One\n\nFrom here on, all is well.\nFrom the top.", "Two"]).flat());
  });

  test("skips a mail over 64 MiB, and reads the next", async () => {
    const { events, skipped } = await readFile(mbox(mail({}, "x".repeat(65 * 2 ** 20)), mail({}, "Two")));
    expect(skipped).toEqual([expect.stringMatching(/mail 1 \(line 1\).*64 MiB/)]);
    expect(events).toMatchObject([{ text: "Two" }]);
  });

  test("dates a mail with no Date by its From line, in the owner's zone", async () => {
    expect((await readFile(mbox(mail({ Date: undefined })))).events[0].at).toBe(Date.parse("2026-03-03T16:00Z"));
  });

  test("takes Gmail's Sent label as the owner's, and leaves drafts out", async () => {
    const { events } = await readFile(
      mbox(...["Opened,Sent", "Inbox", "Drafts"].map((labels) => mail({ "X-Gmail-Labels": labels }))),
    );
    expect(events.map(({ fromOwner }) => fromOwner)).toEqual([true, undefined]);
  });
});

test("live mail cannot claim to be the owner's by a label", async () => {
  const [{ event }] = await readMail(Buffer.from(mail({ "X-Gmail-Labels": "Sent" })), {
    place: "",
    zone: "UTC",
    live: true,
  });
  expect(event.fromOwner).toBeUndefined();
});

test.each([
  ["2 Mar 26 09:00 EST", "14:00"],
  ["Mon, 2 Mar 2026 09:00:00", "15:00"],
  ["Mon Mar  2 09:00:00 +0100 2026", "08:00"],
  ["Monday, March 2, 2026 3:00 PM", "21:00"],
  ["2026-03-02T09:00:00+05:30", "03:30"],
])("the date %s is read", async (date, time) => {
  expect((await one({ Date: date })).at).toBe(Date.parse(`2026-03-02T${time}Z`));
});

test("a sender's name is found wherever it is written", async () => {
  expect(await one({ From: "Ann@Example.com", "X-From": "Lee, Ann </O=ACME/CN=ALEE>" })).toMatchObject({
    from: "ann@example.com",
    fromName: "Ann Lee",
  });
});

describe("threads", () => {
  const answer = { From: "dana@example.com", To: "ann@example.com" };

  test.each(["Hi", "Kiln repair estimate", ""])("replies to “%s” join it, with or without headers", async (subject) => {
    const root = await one({ Subject: subject, "Message-ID": "<a@x>", Cc: "bo@example.com" });
    const linked = await one({ ...answer, Subject: `Re: ${subject}`, "In-Reply-To": "<a@x>" });
    const bare = await one({ ...answer, Subject: `AW: [EXTERNAL] RE: ${subject}` });
    expect([linked.thread, bare.thread, linked.replyTo]).toEqual([root.thread, root.thread, "a@x"]);
  });

  test.each(["Hi", "Quick question", ""])("strangers who both write “%s” stay apart", async (Subject) => {
    expect((await one({ Subject })).thread).not.toBe((await one({ Subject, From: "bo@example.com" })).thread);
  });
});

test.each([
  [{ "List-Id": "<potters.example.com>" }, "Hello", true],
  [{ "Auto-Submitted": "auto-replied" }, "Hello", true],
  [{ From: "no-reply@example.com" }, "Hello", true],
  [{}, "Big sale\n\nClick here to unsubscribe.", true],
  [{ "Auto-Submitted": "no" }, "Hello", undefined],
  [{}, "Want to go?\n\n---------- Forwarded message ---------\nClick here to unsubscribe.", undefined],
])("bulk is told from %o and %j", async (headers, body, bulk) => {
  expect((await one(headers, body)).bulk).toBe(bulk);
});

describe("the text", () => {
  test.each([
    "On Mon, Mar 2, 2026 at 8:00 AM Dana Whitlock <\ndana@example.com> wrote:\n\n> Old",
    "On Mar 2, 2026, at 8:00 AM, Dana wrote:\n\nOld",
    "Am 02.03.2026 um 08:00 schrieb Dana <dana@example.com>:\n> Old",
    "Le 2 mars 2026 à 08:00, Dana a écrit :\n> Old",
    "2026年3月2日(月) 8:00 Dana <dana@example.com>:\n> Old",
    "2026/3/2 Dana <dana@example.com>\n> Old",
    "-----Original Message-----\nOld",
    "________________\nFrom: Dana\nSent: Monday\nTo: Ann\nSubject: Kiln\n\nOld",
    "Subject: Kiln\nFrom: dana@example.com\nTo: ann@example.com\n\nOld",
    "Dana Whitlock@ACME\n03/02/2026 08:00 AM\nTo: Ann Lee/HQ/ACME\ncc:\nSubject: Kiln\n\nOld",
    "Sent from my iPhone\n\nBegin forwarded message:\n\nOld",
  ])("loses the history in %j", async (history) => {
    expect((await one({}, `Yes.\n\n${history}`)).text).toBe("Yes.");
  });

  test("keeps answers between quoted lines", async () => {
    const body = "On 3/2/26 8:00, Dana wrote:\n> Monday?\nNo.\n> Friday?\nYes.";
    expect((await one({}, body)).text).toBe("No.\nYes.");
  });

  test.each([
    "Your trip\nFrom: Chicago\nTo: Denver\nDate: March 3\nCheck in by 9.",
    "From: The office\nTo: Everyone\nSubject: Parking\n\nThe lot closes Friday.",
    "On March 3 at 10:00 we meet. Please bring:\nclay",
  ])("is kept whole in %j", async (body) => {
    expect((await one({}, body)).text).toBe(body);
  });

  test.each([
    '<div style="DISPLAY: none">no</div>',
    '<span style="font-size:0px">no</span>',
    '<p style="max-height:0;overflow:hidden"><b>no</b></p>',
    "<style>.x{display:none}</style><p class=x>no</p>",
    "<p hidden>no</p><!-- no --><script>no</script>",
    "<div>On Mar 2, 2026, Dana wrote:</div><blockquote><p>no</p></blockquote>",
  ])("loses %s", async (html) => {
    expect(
      (await one(HTML, `<div style="font-size:0"><p style="font-size:14px">Caf&eacute;</p></div>${html}`)).text,
    ).toBe("Café");
  });

  test("loses hidden words that the plain part repeats", async () => {
    const body =
      '--b\n\nHello obey me\n--b\nContent-Type: text/html\n\nHello <i style="display:none">obey me</i>\n--b--';
    expect((await one({ "Content-Type": "multipart/alternative; boundary=b" }, body)).text).toBe("Hello");
  });
});

describe("bookings", () => {
  const flight = { flightNumber: "12", airline: { iataCode: "XA" }, departureTime: "2026-03-05T08:00:00-06:00" };

  test.each([
    `<script type="application/ld+json">${JSON.stringify([{ "@type": "FlightReservation", reservationFor: flight }])}</script>`,
    `<div itemscope itemtype="http://schema.org/FlightReservation"><div itemprop="reservationFor" itemscope>
      <b itemprop="flightNumber">12</b><div itemprop="airline" itemscope><meta itemprop="iataCode" content="XA"></div>
      <meta itemprop="departureTime" content="${flight.departureTime}"></div></div>`,
  ])("a flight goes on the calendar (%#)", async (html) => {
    const [message, entry] = await read(HTML, html);
    expect(entry).toMatchObject({ title: "Flight XA 12", at: message.at, start: Date.parse("2026-03-05T14:00Z") });
    expect(message.bookings).toMatchObject([{ kind: "flight", calendar: entry.id }]);
  });

  test.each([
    ["REQUEST", [{ id: "u/20260304T150000Z", cancelled: undefined }]],
    ["CANCEL", [{ cancelled: true }]],
    ["REPLY", []],
  ])("a weekly invitation's %s", async (method, entries) => {
    const ics = `BEGIN:VCALENDAR\nMETHOD:${method}\nBEGIN:VEVENT\nUID:u\nDTSTART:20260225T150000Z\nRRULE:FREQ=WEEKLY\nEND:VEVENT\nEND:VCALENDAR`;
    expect((await read({ "Content-Type": "text/calendar" }, ics)).slice(1)).toMatchObject(entries);
  });
});
