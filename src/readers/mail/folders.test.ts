import { expect, test } from "vitest";
import { folderOf, mail, mbox, readAll, readFile } from "../../../test/files.ts";

const textsOf = ({ events }) => events.map(({ text }) => text);

test.each([
  ...["Spam", "Opened,Trash", "Papierkorb", "Papelera", "Corbeille", "Lixeira", "Cestino", "Prullenbak", "Concepten"],
  ...["=?UTF-8?Q?Entw=C3=BCrfe?=", "Корзина", "ゴミ箱", "迷惑メール", "Kosz"],
])("Takeout's label %s leaves a mail out", async (labels) => {
  const box = mbox(mail({ "X-Gmail-Labels": labels }, "Out"), mail({ "X-Gmail-Labels": "Inbox,Trash day" }, "In"));
  expect(textsOf(await readFile(box))).toEqual(["In"]);
});

test("Thunderbird's status leaves out what was deleted, and keeps what was read", async () => {
  const box = mbox(mail({ "X-Mozilla-Status": "0009" }, "Out"), mail({ "X-Mozilla-Status": "0001" }, "In"));
  expect(textsOf(await readFile(box))).toEqual(["In"]);
});

test("a Maildir's flags and folders leave mail out", async () => {
  const out = ["cur/1:2,ST", "cur/2:2,D", ".Trash/cur/3:2,S", ".Junk/new/4", ".Trash.Old/cur/5:2,S"];
  const files = { ...Object.fromEntries(out.map((path) => [path, mail({}, path)])), "cur/6:2,RS": mail({}, "In") };
  expect(textsOf(await readAll([folderOf(files)]))).toEqual(["In"]);
});

test("an mbox that is named as the trash is left out, with a word", async () => {
  expect(await readFile(mbox(mail()), {}, "Trash.mbox")).toMatchObject({
    events: [],
    warnings: [expect.stringContaining("Trash.mbox is left out")],
  });
});
