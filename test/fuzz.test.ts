import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../src/events/errors.ts";
import { parseEvent, toWire } from "../src/events/event.ts";
import { understand } from "../src/gate/instructions/english/understand.ts";
import { Unclear } from "../src/gate/instructions/rule.ts";
import { sayBack } from "../src/gate/instructions/say-back.ts";
import { readMail } from "../src/readers/mail/mail.ts";
import { readInput } from "../src/readers/read-input.ts";
import { readContacts } from "../src/readers/vcard.ts";
import { SETTINGS } from "../src/settings/all.ts";
import { settingsFrom } from "../src/settings/load.ts";
import { mail, mbox } from "./files.ts";

// For a longer hunt: FUZZ_RUNS=5000 FUZZ_SEED=2 npx vitest run test/fuzz.test.ts. A failure prints its seed.
const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };
const PATIENCE_MS = Math.max(60_000, RUNS.numRuns * 200);
const zone = "America/Chicago";

const AWKWARD = [
  ...[
    "",
    "\0",
    "\r",
    "\n",
    "\n\n",
    "\n ",
    "\ud800",
    "\u202e",
    "\ufeff",
    "😀",
    "__proto__",
    "constructor",
    "null",
    "[]",
    "{}",
  ],
  ...["-1", "0", "00", "13", "31", "99", "0000", "9999", "1e999", "9".repeat(20), "%", "%zz", "&#x110000;", "=?x?b?"],
  ...`"'\\:;,=<>/@()+-`,
];

/** A sample with a few of its words, numbers or marks replaced, doubled or moved, and perhaps cut short. */
function mutated(sample) {
  const pieces = sample.match(/\d{1,4}|\p{L}+|./gsu);
  const place = fc.noBias(fc.nat(pieces.length - 1));
  const numbers = pieces.flatMap((piece, index) => (/\d/.test(piece) ? index : []));
  const where = numbers.length > 0 ? fc.oneof(place, fc.constantFrom(...numbers)) : place;
  const what = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(...pieces),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(where, what, fc.boolean()), { minLength: 1, maxLength: 6 });
  return fc.tuple(edits, fc.option(place, { freq: 2 })).map(([changes, cutAt]) => {
    const result = [...pieces];
    for (const [index, piece, keeps] of changes) result[index] = keeps ? result[index] + piece : piece;
    return result.slice(0, cutAt ?? undefined).join("");
  });
}

const ICS = `BEGIN:VCALENDAR
BEGIN:VTIMEZONE\nTZID:Office\nBEGIN:STANDARD\nDTSTART:19701101T020000\nRRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=1SU
TZOFFSETFROM:-0500\nTZOFFSETTO:-0600\nEND:STANDARD\nEND:VTIMEZONE
BEGIN:VEVENT\nUID:a\nDTSTAMP:20260301T090000Z\nDTSTART;TZID=Office:20260302T090000\nDURATION:PT1H\nSUMMARY:Piano\\, Jo
RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;COUNT=4\nEXDATE:20260316T150000Z\nRDATE:20260305T150000Z\nEND:VEVENT
BEGIN:VEVENT\nUID:a\nRECURRENCE-ID:20260330T150000Z\nDTSTART;VALUE=DATE:20260331\nDTEND;VALUE=DATE:20260401\nEND:VEVENT
END:VCALENDAR`;
const FLIGHT = `{"@type":"FlightReservation","reservationNumber":"K7","reservationFor":{"flightNumber":"12","airline":{"iataCode":"KA"},
"departureAirport":{"iataCode":"ORD"},"arrivalAirport":{"name":"Denver"},"departureTime":"2026-03-09T08:15:00-06:00"}}`;
const HTML = `<script type="application/ld+json">${FLIGHT}</script><table><tr><td>Gate</td><td>B&amp;2</td></tr></table>
<p style="display:none">x</p><blockquote>Old</blockquote>`;
const HEADERS = { "Message-ID": "<a@example.com>", References: "<b> <c>", Subject: "Re: =?utf-8?q?Caf=C3=A9?=" };
const MAILS = {
  "a plain mail": mail(HEADERS, "Yes.\n\nOn Mon, 2 Mar 2026 at 08:00, Dana wrote:\n> Lunch?\n-- \nAnn"),
  "a flight's mail": mail({ "Content-Type": "text/html" }, HTML),
  "an invitation": mail({ "Content-Type": "text/calendar; method=REQUEST" }, ICS),
};
const FILES = {
  mbox: mbox(MAILS["a plain mail"], mail({ Date: undefined }, ">From here")),
  calendar: ICS,
  WhatsApp: readFileSync("examples/week/WhatsApp Chat with Whitlocks.txt", "utf8").slice(0, 400),
  Telegram: `{"name":"Ann","type":"personal_chat","id":7,"messages":[{"id":1,"type":"message","date":"2026-03-02T09:00:00",
"date_unixtime":"1772460000","from":"Ann","from_id":"user7","reply_to_message_id":3,"text":["See ",{"type":"link","text":"this"}]}]}`,
  "an SMS backup": `<smses count="2"><sms address="+12025550101" date="1772460000000" type="1" body="Hi &#55357;&#56832;" contact_name="Ann"/>
<mms date="1772460000000" msg_box="2" address="+12025550101~+12025550102"><parts><part ct="text/plain" text="Yo"/></parts>
<addrs><addr address="+12025550101" type="151"/></addrs></mms></smses>`,
  "JSON Lines": `{"at":"2026-03-02T09:00:00-06:00","source":"sms","text":"Hi","to":["Ann"]}
{"type":"care","id":"a","at":"2026-03-02T09:00:00Z","title":"Pill","slots":["08:00"]}`,
};

/** A refusal is for the owner to read, so it is never a slip of ours in other words. */
function expectARefusal(error) {
  if (!(error instanceof UsageError)) throw error;
  if ([TypeError, RangeError, ReferenceError].some((slip) => error.cause instanceof slip)) throw error.cause;
}

function expectSoundEvents(findings) {
  for (const { event } of findings) if (event) expect(parseEvent(toWire(event)).at).toBe(event.at);
}

async function findingsIn(text) {
  const chunks = (async function* () {
    yield Buffer.from(text);
  })();
  const findings = [];
  for await (const result of readInput({ name: "file", chunks }, { zone })) findings.push(result);
  return findings;
}

const fuzz = (sample, check) =>
  fc.assert(
    fc.asyncProperty(mutated(sample), async (text) => void (await check(text))),
    RUNS,
  );

test.each(Object.entries(FILES))(
  "%s, however broken, gives sound events or a refusal",
  async (_, sample) => {
    expect((await findingsIn(sample))[0]).toHaveProperty("event");
    await fuzz(sample, (text) => findingsIn(text).then(expectSoundEvents, expectARefusal));
  },
  PATIENCE_MS,
);

// A rejection would stop a mailbox at that mail for good.
test.each(Object.entries(MAILS))(
  "%s, however broken, is read or skipped",
  async (_, sample) => {
    const read = (text) => readMail(Buffer.from(text), { place: "mail", zone, live: true });
    expect((await read(sample))[0]).toHaveProperty("event");
    await fuzz(sample, (text) => read(text).then(expectSoundEvents));
  },
  PATIENCE_MS,
);

test(
  "a broken vCard gives only contacts with a name and a handle",
  async () => {
    const card =
      'BEGIN:VCARD\nN;ENCODING=QUOTED-PRINTABLE:L=C3=A9=\ne;Ann\nitem1.TEL;TYPE="a:b":+1 202 555 0101\nEND:VCARD';
    expect(readContacts(card)).toHaveLength(1);
    await fuzz(card, (text) => expect(readContacts(text).every(({ name, handles }) => name && handles[0])).toBe(true));
  },
  PATIENCE_MS,
);

test(
  "any instruction is said back or refused",
  async () => {
    const at = Date.parse("2026-03-02T15:00:00Z");
    function answer(text) {
      try {
        return understand(text, { at, zone })
          .rules.map((rule) => sayBack(rule, { at, zone }))
          .join(" ");
      } catch (error) {
        if (error instanceof Unclear) return error.message;
        throw error;
      }
    }
    await fuzz("Mute Sam until March 20 at 9:30, and remind me every 2 weeks on Monday at 7pm to pay $30", (text) =>
      expect(answer(text).replaceAll(/“.*?”/g, "")).not.toMatch(/NaN|undefined|Invalid Date/),
    );
  },
  PATIENCE_MS,
);

test.each([
  ["imapUrl", "imaps://dana@example.com:hunter%402@imap.example.com:993?folder=School&sent=Out"],
  ["calendarUrl", "https://dana:hunter%402@dav.example.com:8443/cal/, webcal://example.com/a.ics"],
  ["quietHours", "22:00-07:00"],
  ["drives", '{"social":{"maxMinutes":90}}'],
  ["sensors", '{"pending":{"command":"count \'a b\'"}}'],
  ["agentCommand", "run --say 'a b' \"c\""],
])(
  "%s, however mistyped, is taken or refused, and no secret is quoted",
  async (name, sample) => {
    expect(settingsFrom({ [name]: sample })[name]).toBeDefined();
    await fuzz(sample, (text) => {
      try {
        settingsFrom({ [name]: text });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        if (SETTINGS[name].secret) expect(error.message).not.toContain("hunter");
      }
    });
  },
  PATIENCE_MS,
);
