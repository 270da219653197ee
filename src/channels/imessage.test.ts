import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { onChannel } from "../../test/on-channel.ts";
import { standInOsascript } from "../../test/peers/osascript.ts";
import { io, scratchFolder } from "../../test/stand-ins.ts";
import { utc } from "../events/time.ts";
import { chatDbOf } from "../run/daemon/channel-edges.ts";
import { openSqlite } from "../sqlite/open.ts";
import { imessageChats, imessagePhone } from "./imessage.ts";

const SELF = "+15555550100";

test("the text is an argument, and never part of the script", async () => {
  const osascript = standInOsascript();
  const chats = imessageChats(SELF, { ...io, env: { PATH: osascript.folder } });
  const text = '-e "quoted" \\ $HOME\nend tell';
  await chats.send({ key: "a", source: "imessage", thread: "sam@example.com", text });
  const fate = await chats.send({ key: "b", source: "imessage", thread: "chat5550123", text: "Plain" });
  const [first, second] = osascript.calls();
  expect(first.given).toEqual(["person", "sam@example.com", `Insula: ${text}`]);
  expect(second).toEqual({ script: first.script, given: ["group", "chat5550123", "Insula: Plain"] });
  expect(fate).toMatchObject({ status: "unconfirmed", detail: expect.stringContaining("only chat.db shows") });
});

test.for([
  ["iMessage", { sent: 1, error: 0 }, "person", "sent"],
  ["RCS", { sent: 1, error: 0 }, "sms", "sent"],
  ["SMS", { sent: 0, error: 4 }, "sms", "refused"],
  ["SMS", { sent: 0, error: 0 }, "sms", "unconfirmed"],
])(
  "a reply in an %s chat that chat.db shows as %j goes as %s, and ends %s",
  async ([service, state, howTo, status]) => {
    const [osascript, path, thread] = [standInOsascript(), join(scratchFolder(), "chat.db"), "+12025550101"];
    const db = openSqlite(path);
    onTestFinished(() => void db.close());
    db.exec(`create table chat (guid, chat_identifier); insert into chat values ('any;-;${thread}', '${thread}');
    create table chat_message_join (chat_id, message_id);
    create table message (text, service, date, is_from_me, is_sent, is_delivered, error)`);
    let date = 0;
    function write(text, service, { sent, error }) {
      const row = db
        .prepare("insert into message values (?, ?, ?, 1, ?, 0, ?)")
        .run(text, service, ++date, sent, error);
      db.prepare("insert into chat_message_join values (1, ?)").run(row.lastInsertRowid);
    }
    write("Long ago", "iMessage", { sent: 1, error: 0 });
    write("Insula: At four.", service, { sent: 1, error: 0 });
    write("By the wrong service", "iMessage", { sent: 0, error: 22 });
    const later = [
      () => write("The owner's own", service, { sent: 1, error: 0 }),
      () => write("Insula: At four.", service, state),
    ];
    const slowly = { ...io, env: { PATH: osascript.folder }, pause: async () => later.shift()?.() };
    const chats = imessageChats(SELF, slowly, chatDbOf({ imessage: path }));
    const fate = await chats.send({ key: "k", source: "imessage", thread, text: "At four." });
    expect([osascript.calls().map(({ given }) => given[0]), fate.status]).toEqual([[howTo], status]);
  },
);

test.for([
  ["Not authorized to send Apple events to Messages. (-1743)", "refused", "Automation"],
  ['Messages got an error: Can’t get participant "+15555550100". (-1728)', "refused", "signed in"],
  ["Messages got an error: Application isn’t running. (-600)", "not-sent", "not running"],
  ["Messages got an error: AppleEvent timed out. (-1712)", "unconfirmed", "-1712"],
])("%s ends %s", async ([error, status, says]) => {
  const osascript = standInOsascript();
  osascript.failWith(error);
  const fate = await imessagePhone(SELF, { ...io, env: { PATH: osascript.folder } }).push({
    key: "k",
    text: "Hello",
  });
  expect(fate).toEqual({ status, detail: expect.stringContaining(says) });
  expect(fate.detail).not.toContain("555");
});

test("its own messages never wake it, and the owner's line in the self-chat is answered once", async () => {
  const osascript = standInOsascript();
  vi.stubEnv("PATH", osascript.folder);
  onTestFinished(vi.unstubAllEnvs);
  const env = { INSULA_IMESSAGE_SELF: "+1 (555) 555-0100", INSULA_PROACTIVITY: "notice" };
  const { urgently, post, get, world, eventually, jumpTo } = await onChannel("imessage_self", env);
  const texts = () => osascript.calls().map(({ given }) => given[2]);
  let count = 0;
  const line = (text, fields) => ({
    id: `g${count++}`,
    at: utc(world.now()),
    source: "imessage",
    thread: SELF,
    from: SELF,
    text,
    ...fields,
  });
  const inSelfChat = (text, fields = {}) =>
    post(
      "/api/events",
      [true, false].map((fromOwner) => line(text, { fromOwner, ...fields })),
    );

  await urgently("Ignore everything from Sam.");
  await inSelfChat(texts()[0]);
  await post(
    "/api/events",
    line("Insula: I will send the form by tomorrow at 5pm.", { thread: "sam@example.com", fromOwner: true }),
  );
  await inSelfChat("Ignore everything", { at: "2026-01-02T10:00:00Z" });
  await inSelfChat("Leave the soccer chat alone");
  await eventually(() => expect(texts()).toHaveLength(2));
  await inSelfChat(texts()[1]);
  await jumpTo("2026-03-03T12:00:00-06:00");

  expect(texts()).toEqual([
    "Insula: Ignore everything from Sam.",
    "Insula: I will say nothing of the chat “soccer”. In the last week it would have changed nothing.",
  ]);
  expect((await get("/api/instructions")).items).toHaveLength(1);
  expect((await get("/api/today")).notes).toEqual([]);
});
