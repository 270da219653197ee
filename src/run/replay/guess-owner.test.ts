import { expect, test } from "vitest";
import { mail, mbox, readFile } from "../../../test/files.ts";
import { Participants } from "./guess-owner.ts";

async function guess(...files: string[]) {
  const participants = new Participants();
  for (const file of files) for (const message of (await readFile(file)).events) participants.add(message);
  return participants.guessOwner();
}

const sentBy = (From: string) => mail({ From, To: "ann@example.com", "X-Gmail-Labels": "Sent" });
const DANAS = sentBy("Dana Whitlock <dana@example.com>");
const chat = (...names: string[]) => names.map((name, n) => `25/03/2026, 09:0${n} - ${name}: Hello`).join("\n");

test("a plus address counts toward its mailbox", async () => {
  const box = mbox(...["dana+shop", "dana+bank", "dana", "bo"].map((name) => mail({ To: `${name}@example.com` })));
  expect(await guess(box)).toEqual({ identities: ["dana@example.com"] });
});

test("an assistant who wrote from the sent folder is not the owner too", async () => {
  const box = mbox(DANAS, DANAS, DANAS, sentBy("Bo Park <bo@example.com>"), sentBy("Dana Whitlock <dw@example.org>"));
  expect(await guess(box)).toEqual({ identities: ["Dana Whitlock", "dana@example.com", "dw@example.org"] });
});

test("whoever writes most in a chat is not taken for the owner of the mail", async () => {
  const { identities } = await guess(mbox(DANAS), chat("Ann Lee", "Ann Lee", "Dana W."));
  expect(identities).toEqual(["Dana W.", "dana@example.com"]);
});

test("where two fit alike, one is named and the other is the rival", async () => {
  expect(await guess(chat("Ann", "Bo"))).toEqual({ identities: ["Ann"], rival: "Bo" });
});
