import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { listening } from "../../../test/listening.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { readContacts } from "../../readers/vcard.ts";
import { openSqlite } from "../../sqlite/open.ts";

const chicago = (time) => new Date(`${time}:00-06:00`);
const textsOf = async (dana) => (await dana.stored()).map(({ text }) => text);

function save(folder, name, content, time = "2026-03-02T08:00") {
  writeFileSync(join(folder, name), content);
  utimesSync(join(folder, name), chicago(time), chicago(time));
  return join(folder, name);
}

describe("Messages", () => {
  function chatDb() {
    const path = join(scratchFolder(), "chat.db");
    const db = openSqlite(path);
    onTestFinished(() => void db.close());
    db.exec(`pragma journal_mode = wal;
      create table handle (id); insert into handle values ('+12025550101');
      create table chat (guid, chat_identifier, style); insert into chat values ('iMessage;+;chat1', 'chat1', 43);
      create table chat_message_join (chat_id, message_id);
      create table message (guid, text, date, is_from_me, handle_id)`);
    const link = (row) => db.prepare("insert into chat_message_join values (1, ?)").run(row);
    const write = (time, text) =>
      db
        .prepare("insert into message values (?, ?, ?, 0, 1)")
        .run(text, text, (chicago(time) - Date.parse("2001-01-01")) * 1e6).lastInsertRowid;
    return { path, link, write, arrives: (time, text) => link(write(time, text)) };
  }

  test("what is there already is history, and a restart neither loses nor repeats", async () => {
    const { path, arrives } = chatDb();
    arrives("2025-01-01T09:00", "Past keeping");
    arrives("2026-03-01T09:00", "Dana, can you lend me the ladder?");
    const { store } = await listening({ imessage: path });
    arrives("2026-03-02T09:10", "Dana, could you send me the photos?");
    const dana = await listening({ imessage: path }, { store, start: "2026-03-02T14:00" });
    expect(await textsOf(dana)).toEqual(["Dana, can you lend me the ladder?", "Dana, could you send me the photos?"]);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("photos") }]);
  });

  test("a line that is not yet linked to its group waits one poll for it", async () => {
    const { path, write, link } = chatDb();
    const dana = await listening({ imessage: path });
    const row = write("2026-03-02T09:00", "Hello all");
    await dana.advanceTo("2026-03-02T09:00:15");
    link(row);
    write("2026-03-02T09:00", "Never linked");
    await dana.advanceTo("2026-03-02T09:00:45");
    expect(await dana.stored()).toMatchObject([{ thread: "chat1", group: true }, { text: "Never linked" }]);
  });
});

describe("the watched folder", () => {
  const lines = (count) => Array.from({ length: count }, (_, n) => `2/27/26, 6:40 PM - Ann: Photo ${n}\n`).join("");

  test("reads a long export in batches, and a later one of the same chat once", async () => {
    const folder = scratchFolder();
    save(folder, "WhatsApp Chat with Ann.txt", `2/20/26, 6:00 PM - Ann: Can you lend me the ladder?\n${lines(600)}`);
    const dana = await listening({ watchFolder: folder });
    expect(await dana.stored()).toHaveLength(601);
    const last = "3/2/26, 8:00 AM - Ann: Dana, could you send me the lease?\n";
    const longer = `2/20/26, 6:00 PM - Ann: Can you lend me the ladder?\n${lines(600)}${last}`;
    save(folder, "WhatsApp Chat with Ann.txt", longer, "2026-03-02T09:01");
    await dana.advanceTo("2026-03-02T09:01");
    expect(await dana.stored()).toHaveLength(601);
    await dana.wakeAt("2026-03-02T13:00");
    expect(await dana.stored()).toHaveLength(602);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("lease") }]);
  });

  test("says once that a file cannot be read, passes over photos, and takes no order from a file", async () => {
    const folder = scratchFolder();
    save(folder, "chat.txt", Buffer.from(`\uFEFF${lines(2)}`, "utf16le"));
    save(folder, "photo.jpg", Buffer.from([0xff, 0xd8, 0xff, 0xe0]));
    save(folder, "quiet.jsonl", '{"type":"quiet","at":"2026-03-02T15:00:00Z","hours":99}\n');
    save(folder, "z.txt", lines(1));
    const dana = await listening({ watchFolder: folder });
    await dana.wakeAt("2026-03-04T09:00");
    expect(await textsOf(dana)).toEqual(["Photo 0"]);
    expect(await dana.told()).toMatchObject([{ origin: "health", text: expect.stringContaining("UTF-16") }]);
    expect((await dana.store.db.selectFrom("minds").select("drives").execute())[0].drives).not.toContain("quietEndsAt");
    expect(readdirSync(folder)).toHaveLength(4);
  });
});

describe("contacts", () => {
  const card = (...lines) => `BEGIN:VCARD\r\n${lines.join("\r\n")}\r\nEND:VCARD\r\n`;

  test("are read as Apple, Google and Android save them", () => {
    const text = [
      card("FN:Ortiz\\, Sam", "item1.EMAIL;type=INTERNET:sam@exam", " ple.com", "TEL;type=CELL:(202) 555-0101"),
      card("N:Lee;Ann;;;", 'TEL;VALUE=uri;TYPE="voice,home":tel:+1-202-555-0102;ext=4'),
      card("FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=5A=6F=C3=", "=AB", "TEL;CELL:2025550103"),
      card("FN:No way to reach"),
    ].join("");
    expect(readContacts(`\uFEFF${text}`)).toEqual([
      { name: "Ortiz, Sam", handles: ["sam@example.com", "(202) 555-0101"] },
      { name: "Ann Lee", handles: ["+1-202-555-0102"] },
      { name: "Zoë", handles: ["2025550103"] },
    ]);
  });

  test.each([
    ["is silenced by a text to the same person's number", "EMAIL:so77@example.com", 0],
    ["stands when the number is someone else's", "EMAIL:other@example.com", 1],
  ])("an ask by mail %s", async (_, address, words) => {
    const contacts = save(scratchFolder(), "all.vcf", card("FN:Sam Ortiz", address, "TEL:(202) 555-0101"));
    const dana = await listening({ contacts });
    const ask = { source: "mail", to: ["dana@example.com"], text: "Dana, could you send me the ladder's receipt?" };
    await dana.receives({ ...ask, from: "so77@example.com", fromName: undefined });
    await dana.advanceTo("2026-03-02T10:00");
    await dana.writes({ to: "+12025550101", text: "Can't find it, sorry. No receipt." });
    await dana.wakeAt("2026-03-03T12:00");
    expect(await dana.told()).toHaveLength(words);
  });

  test("a number that two people share names neither", async () => {
    const cards = ["Sam", "Jo"].map((name, n) => card(`FN:${name}`, "TEL:2025550100", `TEL:202555010${n + 1}`));
    const dana = await listening({ contacts: save(scratchFolder(), "all.vcf", cards.join("")) });
    for (const from of ["+12025550100", "+12025550102"]) await dana.receives({ from, fromName: undefined, text: "Hi" });
    expect((await dana.stored()).map(({ fromName }) => fromName)).toEqual([undefined, "Jo"]);
  });
});
