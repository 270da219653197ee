import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf, readAll, readFile } from "../../../test/files.ts";
import { openSqlite } from "../../sqlite/open.ts";
import { readChatRows } from "./imessage.ts";

describe("WhatsApp", () => {
  test.each([
    "3/17/26, 6:40\u202FPM - ",
    "\u200E[17.03.26, 18:40:00] ",
    "17/3/2026, 6:40 p. m. - ",
    "17/03/26 18.40 - ",
    "17.03.26 à 18:40 - ",
    "2026/3/17 下午6:40 - ",
    "2026. 3. 17. 오후 6:40 - ",
    "١٧\u200F/٣\u200F/٢٠٢٦، ٦:٤٠ م - ",
    "3/17/26, 6:40:00 PM: ",
  ])("reads the stamp %s in the owner's zone", async (stamp) => {
    const { events, warnings } = await readFile(`${stamp}Ann: See: this\nand this`);
    expect(events).toMatchObject([{ at: Date.parse("2026-03-17T23:40Z"), from: "Ann", text: "See: this\nand this" }]);
    expect(warnings).toEqual([]);
  });

  test.each([
    ["America/Chicago", "03-04", "day-first"],
    ["US/Pacific", "03-04", "day-first"],
    ["Asia/Manila", "03-04", "day-first"],
    ["America/Mexico_City", "04-03", "month-first"],
    ["Europe/London", "04-03", "month-first"],
    ["UTC", "04-03", "month-first"],
  ])("where nothing tells day from month, 3/4 in %s is %s, with a warning", async (zone, date, other) => {
    const dateIn = ({ events }) => new Date(events[0].at).toISOString().slice(5, 10);
    const chat = "3/4/26, 12:00 - Ann: Hi";
    const guessed = await readFile(chat, { zone });
    expect([dateIn(guessed), guessed.warnings]).toEqual([date, [expect.stringContaining(`--date-order ${other}`)]]);
    const told = await readFile(chat, { zone, dateOrder: other });
    expect([dateIn(told), told.warnings]).toEqual([date.split("-").reverse().join("-"), []]);
  });

  test.each([
    ["\u200E<This message was edited>", "This message was deleted"],
    ["<Diese Nachricht wurde bearbeitet.>", "\u200EDu hast diese Nachricht gelöscht."],
    ["<Se editó este mensaje.>", "Se eliminó este mensaje."],
    ["<Ce message a été modifié>", "Vous avez supprimé ce message."],
    ["<Mensagem editada>", "Mensagem apagada"],
    ["<Questo messaggio è stato modificato>", "Questo messaggio è stato eliminato"],
    ["<Dit bericht is bewerkt>", "Dit bericht is verwijderd"],
  ])("the markers %s and %s are nobody's words", async (edited, deleted) => {
    const lines = [`Ann: At 7 ${edited}`, `Ann: ${deleted}`, "Dana: I think this message was deleted"];
    const { events } = await readFile(lines.map((line) => `3/17/26, 09:00 - ${line}`).join("\n"));
    expect(events.map(({ text }) => text)).toEqual(["At 7", "I think this message was deleted"]);
  });

  test("a later export under another name repeats the ids, and twins stay two", async () => {
    const lines = [
      "3/16/26, 09:00 - Ann: Hi",
      "3/17/26, 09:00 - Dana: ok",
      "3/17/26, 09:00 - Dana: ok",
      "3/17/26, 09:01 - Ann: Good",
    ];
    const early = (await readFile(lines.slice(0, 3).join("\n"))).events;
    const late = (await readFile(lines.slice(1).join("\n"), {}, "other")).events;
    expect(late.slice(0, 2)).toEqual(early.slice(1));
    expect(late[0].id).not.toBe(late[1].id);
    expect(late[0]).toMatchObject({ to: ["Ann"], group: false, thread: early[0].thread });
  });

  test("an iPhone's notices are not messages, and name the group", async () => {
    const lines = ["Potters: \u200EMessages and calls are end-to-end encrypted.", "Ann: \u200EAnn added Bo", "Bo: Hi"];
    const { events } = await readFile(lines.map((line) => `[3/17/26, 09:00:00] ${line}`).join("\r\n"));
    expect(events).toMatchObject([{ from: "Bo", group: true, threadName: "Potters" }]);
  });

  test("stays in order through the hour that the clocks repeat, and names a date that does not exist", async () => {
    const { events, skipped } = await readFile(
      "11/1/26, 01:50 - Ann: a\n11/1/26, 01:10 - Ann: b\n11/31/26, 09:00 - Ann: c",
      { dateOrder: "month-first" },
    );
    expect(events[1].at - events[0].at).toBe(20 * 60_000);
    expect(skipped).toEqual([expect.stringContaining("line 3")]);
  });
});

test("Telegram's personal chat shows which side is the owner", async () => {
  const messages = [
    {
      id: 1,
      date_unixtime: "1772460000",
      from: "Ann",
      from_id: "user7",
      text: ["See ", { type: "link", text: "this" }],
    },
    { id: 2, type: "service", date: "2026-03-02T08:30:00" },
    "junk",
    { id: 3, date: "2026-03-02T09:00:00", from: "Dana", from_id: "user8", text: "Ok", reply_to_message_id: 1 },
  ];
  const { events, skipped } = await readFile(JSON.stringify({ name: "Ann", type: "personal_chat", id: 7, messages }));
  expect(events).toMatchObject([
    { id: "7/1", text: "See this", fromOwner: false },
    { at: Date.parse("2026-03-02T15:00Z"), fromOwner: true, to: ["Ann"], replyTo: "7/1" },
  ]);
  expect(skipped).toEqual([expect.stringContaining("message 3")]);
});

test("an SMS backup gives its emoji, its groups, and a word about what is broken", async () => {
  const { events, skipped } = await readFile(`<?xml version="1.0"?><smses>
    <sms address="+12025550101" date="1772460000000" type="1" body="Tea &#55356;&#57205; &amp; cake&#10;?" contact_name="Ann" />
    <sms address="(202) 555-0101" date="1772460060000" type="2" body="Yes" />
    <sms address="+12025550101" date="1772460070000" type="3" body="A draft" />
    <sms address="+12025550101" date="soon" type="1" body="When?" />
    <mms address="+12025550101~+12025550102" date="1772460120" msg_box="1">
      <parts><part ct="image/png" data="AAAA" /><part ct="text/plain" text="Look" /></parts>
      <addrs><addr address="+12025550102" type="137" /></addrs>
    </mms><sms addr`);
  expect(events).toMatchObject([
    { text: "Tea 🍵 & cake\n?", fromName: "Ann", fromOwner: false },
    { fromOwner: true, thread: events[0].thread },
    { text: "Look", from: "+12025550102", group: true, at: 1772460120000 },
  ]);
  expect(skipped).toEqual([expect.stringContaining("message 4"), expect.stringContaining("cut short")]);
});

describe("iMessage", () => {
  const archived = (text) =>
    Buffer.concat([
      Buffer.from(
        "\x04\x0bstreamtyped\x81\xe8\x03\x84\x01@\x84\x84\x84\x12NSAttributedString\0\x84\x84\x08NSObject\0\x85\x92\x84\x84\x84\x08NSString\x01\x94\x84\x01+",
        "latin1",
      ),
      Buffer.from([Buffer.byteLength(text), ...Buffer.from(text)]),
    ]);

  function chatDb() {
    const folder = folderOf({});
    const db = openSqlite(join(folder, "chat.db"));
    db.exec(`pragma journal_mode = wal;
      create table handle (id); insert into handle values ('+12025550101');
      create table message (guid, text, attributedBody, date, is_from_me, handle_id, associated_message_type)`);
    const add = db.prepare("insert into message values (?, ?, ?, ?, ?, 1, ?)");
    add.run("a", null, archived("Café?"), 794152800e9, 0, 0);
    add.run("b", "Liked “Café?”", null, 794152860, 1, 2001);
    add.run("c", null, Buffer.from("junk"), 794152900, 0, 0);
    return { db, folder };
  }

  test("reads what is still in the log, and leaves the folder as it was", async () => {
    const { db, folder } = chatDb();
    const before = readdirSync(folder);
    const { events, skipped } = await readAll([folder]);
    expect(readdirSync(folder)).toEqual(before);
    db.close();
    expect(events).toMatchObject([
      { text: "Café?", at: Date.parse("2026-03-02T14:00Z"), from: "+12025550101" },
      { text: "👍", at: Date.parse("2026-03-02T14:01Z"), fromOwner: true, to: ["+12025550101"] },
    ]);
    expect(skipped).toEqual([expect.stringContaining("row 3")]);
  });

  test("goes on from a row", () => {
    const { db } = chatDb();
    expect([...readChatRows(db, "chat.db", 1)].map(({ row }) => row)).toEqual([2, 3]);
    db.close();
  });
});
