import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderOf, mail, mbox, readAll, readFile } from "../../test/files.ts";
import { readPaths } from "./read-paths.ts";

const LINE = { id: "1", at: "2026-03-02T09:30:00-06:00", source: "sms", thread: "t", from: "Ann", text: "Hi" };

function zipOf(name, text) {
  const [path, data] = [Buffer.from(name), deflateRawSync(text)];
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const fields = [words(20, 0, 8, 0, 0), longs(0, data.length, Buffer.byteLength(text)), words(path.length, 0)];
  const local = Buffer.concat([longs(0x04034b50), ...fields, path, data]);
  const central = Buffer.concat([longs(0x02014b50), words(20), ...fields, words(0, 0, 0), longs(0, 0), path]);
  return Buffer.concat([
    local,
    central,
    longs(0x06054b50),
    words(0, 0, 1, 1),
    longs(central.length, local.length),
    words(0),
  ]);
}

test("a broken line is named without its text, and the rest are read", async () => {
  const lines = [
    `\uFEFF${JSON.stringify(LINE)}`,
    "{hunter2",
    "",
    '{"type":"dream"}',
    JSON.stringify({ ...LINE, id: undefined }),
  ];
  const { events, skipped } = await readFile(lines.join("\r\n"));
  expect(events).toMatchObject([{ id: "1" }, { id: expect.stringMatching(/^\w{16}$/) }]);
  expect(skipped).toEqual([
    expect.stringMatching(/line 2: it is not valid JSON$/),
    expect.stringMatching(/line 4: unknown type/),
  ]);
});

test("a text over the limit is cut and marked", async () => {
  const { events } = await readFile(JSON.stringify({ ...LINE, text: "é".repeat(200_000) }));
  expect(events[0].text).toMatch(/é\n\[cut at 256 KiB\]$/);
});

test("a Maildir is read in order, without its indexes, drafts or unfinished mail", async () => {
  const folder = folderOf({
    "cur/2:2,S": mail({}, "second"),
    "cur/1:2,S": mail({}, "first"),
    "cur/3:2,DS": mail({}, "draft"),
    "new/.keep": "",
    "tmp/4": mail({}, "unfinished"),
    ".Sent/cur/5:2,S": mail({}, "mine"),
    "dovecot.index": Buffer.from([7, 3, 0, 0]),
  });
  const { events, skipped } = await readAll([folder]);
  expect(events.map(({ text, fromOwner }) => [text, fromOwner])).toEqual([
    ["mine", true],
    ["first", undefined],
    ["second", undefined],
  ]);
  expect(skipped).toEqual([]);
});

test("one ruined file in a folder costs only itself", async () => {
  const { events, skipped } = await readAll([folderOf({ "a.json": '{"name":"Ann","messages":[{', "b.eml": mail() })]);
  expect(events).toHaveLength(1);
  expect(skipped).toEqual([expect.stringMatching(/a\.json is not valid JSON/)]);
});

test("a zipped chat is read, and named after the zip", async () => {
  const { events } = await readFile(zipOf("_chat.txt", "[3/17/26, 6:40:00 PM] Ann: Hi"), {}, "WhatsApp Chat - Ann.zip");
  expect(events).toMatchObject([{ source: "whatsapp", threadName: "Ann", text: "Hi" }]);
});

test("a missing path is refused before anything is read", async () => {
  const folder = folderOf({ "a.eml": mail() });
  await expect(readPaths([folder, join(folder, "gone")], { zone: "UTC" }).next()).rejects.toThrow(
    /gone does not exist/,
  );
});

test.each([
  ["a shopping list", /not in a format that Insula reads/],
  ["", /is empty/],
  [mbox(mail()).replaceAll("\n", "\r"), /CR alone/],
  [Buffer.from("\uFEFFBEGIN:VCALENDAR", "utf16le"), /Save it again as UTF-8/],
  [zipOf("a.txt", "nothing"), /holds nothing that Insula can read/],
  [zipOf("a.txt", "nothing").subarray(0, 40), /cannot be read/],
])("a named file that cannot be read says why (%#)", async (content, message) => {
  await expect(readFile(content)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringMatching(message),
  });
});

test("progress rises to the size of all the files", async () => {
  const files = { a: mbox(mail()), photo: Buffer.alloc(200_000, 1) };
  const seen = [];
  await readAll([folderOf(files)], { onProgress: (read, all) => seen.push(read / all) });
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(1);
});
