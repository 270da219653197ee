import { expect, test } from "vitest";
import { listening } from "../../../test/listening.ts";
import { BEEPER_TOKEN, standInBeeper } from "../../../test/peers/beeper.ts";
import { io, standInServer } from "../../../test/stand-ins.ts";
import { listenerHealth } from "../../mind/health/listeners.ts";
import { beeperChatsFrom } from "../../run/daemon/source-edges.ts";
import { settingsFrom } from "../../settings/load.ts";
import { checkBeeper } from "./client.ts";
import { messageIdOf } from "./messages.ts";

const ASK = "Dana, could you send me the signed lease?";
const at = (time) => `2026-03-02T${time}`;
const textsOf = async (dana) => (await dana.stored()).map(({ text }) => text);
const unnoticed = { settings: { proactivity: "off" } };

test("both sides, groups, replies and reactions are heard, and nothing is written", async () => {
  const beeper = await standInBeeper();
  const dana = await listening({ ...beeper.settings, telegramToken: "4242:secret" }, unnoticed);
  const ann = beeper.chat("Ann", { Ann: { phoneNumber: "+12025550101" } });
  const team = beeper.chat("Soccer", { Jo: {}, Sam: {} }, "slackgo");
  const first = ann.says("Ann", at("08:01"), "Is 2 < 3?\nI <3 it");
  const html = "<mx-reply><blockquote>Is 2</blockquote></mx-reply>It <b>is</b> &amp; was.";
  ann.reacts("Ann", ann.says("Dana", at("08:02"), html, { linkedMessageID: first.id }), "❤️");
  for (const more of [{ isDeleted: true }, { type: "NOTICE" }, { sendStatus: { status: "FAIL_PERMANENT" } }])
    ann.says("Dana", at("08:03"), "Unsaid", more);
  const voice = team.says("Jo", at("08:04"), undefined, {
    attachments: [{ type: "audio", transcription: { transcription: "Snacks?" } }],
  });
  for (const who of ["Sam", "Dana"]) team.reacts(who, voice, "+1::skin-tone-3");
  beeper
    .chat("Insula", { Insula: { id: "@telegram_4242:beeper.local" } }, "telegram")
    .says("Insula", at("08:05"), "A push");
  await dana.advanceTo(at("09:01"));

  const stored = await dana.stored();
  expect(stored).toMatchObject([
    {
      source: "whatsapp",
      thread: ann.thread,
      from: "+12025550101",
      fromName: "Ann",
      fromOwner: false,
      text: "Is 2 < 3?\nI <3 it",
    },
    { fromOwner: true, to: ["+12025550101"], text: "It is & was.", replyTo: stored[0].id },
    { fromName: "Ann", text: "❤️", replyTo: stored[1].id },
    { source: "slack", group: true, threadName: "Soccer", fromName: "Jo", text: "Snacks?" },
    { fromOwner: true, text: "👍", replyTo: stored[3].id },
  ]);
  expect(new Set(beeper.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

test("a thumbs-up answers, though the list of chats does not show it or its line lies pages back", async () => {
  const beeper = await standInBeeper();
  const dana = await listening(beeper.settings);
  const [ann, jo, sam] = ["Ann", "Jo", "Sam"].map((name) => beeper.chat(name));
  const asks = [ann.says("Ann", at("09:01"), ASK), jo.says("Jo", at("09:01"), ASK), sam.says("Sam", at("09:01"), ASK)];
  for (let n = 0; n < 20; n += 1) jo.says("Jo", at("09:02"), "", { type: "STICKER" });
  await dana.wakeAt(at("09:03"));
  ann.reacts("Dana", asks[0], "👍🏽");
  jo.reacts("Dana", asks[1], "👍");
  jo.says("Dana", at("11:00"), "", { type: "REACTION", linkedMessageID: asks[1].id });
  await dana.wakeAt(at("11:00"));
  await dana.wakeAt(at("14:00"));
  expect(await dana.noticings()).toHaveLength(3);
  expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("Sam") }]);
});

test("a first sync pages through every chat, and neither a failure nor a restart loses or repeats a line", async () => {
  const beeper = await standInBeeper();
  const chats = Array.from({ length: 60 }, (_, n) => beeper.chat(`Friend ${n}`));
  for (const [n, chat] of chats.entries()) chat.says(`Friend ${n}`, "2026-02-20T10:00", `Hello ${n}`);
  chats[7].reacts("Dana", chats[7].says("Friend 7", "2025-01-01T10:00", "Past keeping"), "👍");
  for (let n = 0; n < 70; n += 1) chats[7].says("Dana", "2026-02-21T10:00", `Line ${n}`);
  const faults = [[503], [400]];
  beeper.state.refuses = ({ url }) => (url.includes("messages?cursor") ? faults.shift() : undefined);
  const { store } = await listening(beeper.settings, unnoticed);
  const dana = await listening(beeper.settings, { ...unnoticed, store, start: at("09:01") });
  await dana.wakeAt(at("09:10"));
  expect([faults, (await dana.stored()).length]).toEqual([[], 130]);
  beeper.requests.length = 0;
  await dana.advanceTo(at("09:10:15"));
  expect(beeper.requests).toHaveLength(2);
});

test("a closed Beeper leaves one note, and what was written meanwhile is read within a minute of its opening", async () => {
  const beeper = await standInBeeper();
  const [ann, jo] = [beeper.chat("Ann"), beeper.chat("Jo", undefined, "signal")];
  ann.says("Ann", "2026-02-20T10:00", "Dana, can you lend me the ladder?");
  const dana = await listening(beeper.settings);
  beeper.state.closed = true;
  await dana.advanceTo(at("09:30"));
  await dana.wakeAt(at("18:00"));
  expect(await dana.told()).toMatchObject([{ via: "note", text: expect.stringContaining("open Beeper Desktop") }]);
  jo.says("Jo", at("10:00"), ASK);
  for (let n = 0; n < 25; n += 1) jo.says("Jo", at("10:01"), "", { type: "STICKER" });
  beeper.state.closed = false;
  await dana.advanceTo(at("18:01"));
  expect(await dana.stored()).toHaveLength(27);
  await dana.wakeAt(at("18:30"));
  expect((await dana.told()).slice(1)).toMatchObject([{ text: expect.stringContaining("lease") }]);
});

test("a line that an export holds too counts once, whichever comes first, and the same words from another do not", async () => {
  const beeper = await standInBeeper();
  const dana = await listening(beeper.settings, unnoticed);
  const [ann, jo] = [beeper.chat("Ann"), beeper.chat("Jo")];
  const exported = (id, time, text, from = "Ann") =>
    dana.receives({ id, source: "whatsapp", from, text, at: `${at(time)}:00-06:00` });
  await exported("a", "08:00", "See you *there*");
  await exported("b", "08:00", "Ok");
  ann.says("Ann", at("08:00:20"), "See you <b>there</b>");
  jo.says("Jo", at("08:00:30"), "Ok");
  for (const second of [40, 50]) ann.says("Ann", at(`08:00:${second}`), "Ok");
  ann.says("Ann", at("08:10:10"), "The keys are under the blue flowerpot");
  await dana.advanceTo(at("09:01"));
  for (const _ of ["once", "again"]) await exported("c", "08:10", "The keys are under the blue flowerpot", "Annie Lee");
  expect(await textsOf(dana)).toEqual(["See you *there*", "Ok", "Ok", "Ok", "The keys are under the blue flowerpot"]);
  expect((await dana.stored()).filter(({ fromName }) => fromName === "Jo")).toHaveLength(1);
});

test("a refused token is said at once, a 429 is obeyed, and one broken chat does not stop the rest", async () => {
  const beeper = await standInBeeper();
  const [ann, jo] = [beeper.chat("Ann"), beeper.chat("Jo")];
  ann.says("Ann", at("08:00"), "Hello");
  jo.says("Jo", at("08:01"), "Lost for now");
  const { store, told } = await listening({ ...beeper.settings, beeperToken: "expired" }, unnoticed);
  expect(await told()).toMatchObject([{ text: expect.stringContaining("make a new one") }]);

  beeper.state.refuses = () => [429, { "retry-after": "600" }];
  const dana = await listening(beeper.settings, { ...unnoticed, store });
  beeper.state.refuses = ({ url }) => (url.includes(btoa("Jo").slice(0, 3)) ? [500] : undefined);
  await dana.advanceTo(at("09:09"));
  expect(await listenerHealth(dana.world.mind)).toMatchObject([{ failures: 1 }]);
  await dana.advanceTo(at("09:12"));
  expect(await textsOf(dana)).toEqual(["Hello"]);
  expect((await told()).slice(1)).toMatchObject([{ text: expect.stringContaining("will not give one chat") }]);
  beeper.state.refuses = () => undefined;
  await dana.advanceTo(at("09:13"));
  expect(await textsOf(dana)).toHaveLength(2);
  expect(JSON.stringify(await told())).not.toMatch(/bdapi|Ann/);
});

test("a check names the networks, or the cause", async () => {
  const { url, close } = await standInBeeper();
  const check = (changes) => checkBeeper({ url, token: BEEPER_TOKEN, ...changes }, io);
  expect(await check()).toEqual(["WhatsApp", "Signal", "Slack", "Telegram"]);
  await expect(check({ token: "wrong" })).rejects.toThrow("refused the token");
  const other = await standInServer(() => ({ body: "<html>" }));
  await expect(check({ url: other.url })).rejects.toThrow("is not Beeper's API");
  await close();
  await expect(check()).rejects.toThrow("open Beeper Desktop");
  expect(() => settingsFrom({ beeperUrl: "http://example.com" })).toThrow("https://");
});

test("it writes only when replies are on, and says sent only when the network took it", async () => {
  const beeper = await standInBeeper();
  expect(await beeperChatsFrom(settingsFrom(beeper.settings), io)).toEqual([]);
  const [chats] = await beeperChatsFrom(settingsFrom({ ...beeper.settings, beeperReplies: "on" }), io);
  const { thread, lines, says } = beeper.chat("Ann");
  const ping = says("Ann", at("08:00"), "@Insula, when?");
  const reply = { key: "k", source: "whatsapp", thread, text: "At four.", replyTo: messageIdOf(ping.chatID, ping.id) };
  expect([chats.reaches(reply), chats.reaches({ ...reply, thread: "an export's" })]).toEqual([true, false]);
  const fates = [];
  for (const sendStatus of ["SUCCESS", "FAIL_PERMANENT", "PENDING"]) {
    beeper.state.sendStatus = sendStatus;
    fates.push(await chats.send(reply));
  }
  for (const status of [403, 429, 500]) {
    beeper.state.refuses = () => [status];
    fates.push(await chats.send(reply));
  }
  await beeper.close();
  fates.push(await chats.send(reply));
  expect(fates.map(({ status }) => status).join()).toBe(
    "sent,refused,unconfirmed,refused,not-sent,unconfirmed,not-sent",
  );
  expect(lines).toHaveLength(4);
  expect(lines[1]).toMatchObject({ text: "Insula: At four.", linkedMessageID: ping.id });
  expect(chats.sentIt(lines[1])).toBe(true);
});
