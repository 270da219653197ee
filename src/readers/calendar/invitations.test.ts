import { describe, expect, test } from "vitest";
import { mailOf } from "../../../test/attachments.ts";
import { readFile } from "../../../test/files.ts";
import { household } from "../../../test/household.ts";
import { listening } from "../../../test/listening.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { ingest } from "../../mind/pipeline.ts";
import { calendarEntry } from "../../store/heard/calendar.ts";
import { lastMessages } from "../../store/heard/messages.ts";

const [TEN, TWO] = [Date.parse("2026-03-05T10:00Z"), Date.parse("2026-03-05T14:00Z")];

const invitation = (hour: number, method: string, ...lines: string[]) =>
  mailOf({ Date: `Mon, 2 Mar 2026 0${hour}:00:00 -0600` }, [
    "text/calendar",
    ["BEGIN:VCALENDAR", `METHOD:${method}`, "BEGIN:VEVENT", "UID:u", ...lines, "END:VEVENT", "END:VCALENDAR"].join(
      "\r\n",
    ),
  ]);
const INVITED = invitation(1, "REQUEST", "DTSTART:20260305T100000Z", "SUMMARY:Kiln check");
const declines = (who: string) => invitation(2, "REPLY", `ATTENDEE;PARTSTAT=DECLINED:mailto:${who}`);

async function fromFiles(mails: string[]) {
  const dana = await household({ start: "2026-03-02T09:00" });
  for (const raw of mails) await ingest(dana.world.mind, (await readFile(raw)).events);
  return dana;
}

async function fromDovecot(mails: string[]) {
  const dovecot = await realDovecot();
  for (const raw of mails) dovecot.deliver(raw, Date.parse("2026-03-02T14:00Z"));
  return listening({ imapUrl: dovecot.url });
}

describe.each([
  ["files", fromFiles],
  ["a real Dovecot", fromDovecot],
])("from %s", (_, hear) => {
  test.skipIf(hear === fromDovecot && noDovecot).each([
    [
      "a move keeps its old time",
      invitation(2, "REQUEST", "DTSTART:20260305T140000Z", "SUMMARY:Kiln check", "SEQUENCE:1"),
      { start: TWO, previousStart: TEN },
    ],
    [
      "a bare cancellation names what it cancels",
      invitation(2, "CANCEL"),
      { title: "Kiln check", start: TEN, cancelled: true },
    ],
  ])("%s", async (_, news, expected) => {
    const dana = await hear([INVITED, news]);
    await dana.advanceTo("2026-03-02T09:01");
    expect(await calendarEntry(dana.store, "u")).toMatchObject(expected);
    expect((await lastMessages(dana.store, 1)).messages[0].bookings).toMatchObject([expected]);
  });

  test.skipIf(hear === fromDovecot && noDovecot).each([
    ["dana+work@example.com", true],
    ["bo@example.com", undefined],
  ])("when %s declines, the owner is free: %s", async (who, free) => {
    const dana = await hear([INVITED, declines(who)]);
    await dana.advanceTo("2026-03-02T09:01");
    const entry = await calendarEntry(dana.store, "u");
    expect([entry.title, entry.start, entry.free]).toEqual(["Kiln check", TEN, free]);
  });
});
