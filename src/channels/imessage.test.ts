import { expect, onTestFinished, test, vi } from "vitest";
import { onChannel } from "../../test/on-channel.ts";
import { standInOsascript } from "../../test/peers/osascript.ts";
import { reach } from "../../test/stand-ins.ts";
import { utc } from "../events/time.ts";
import { imessageChats, imessagePhone } from "./imessage.ts";

const SELF = "+15555550100";

test("the text is an argument, and never part of the script", async () => {
  const osascript = standInOsascript();
  const chats = imessageChats(SELF, { ...reach, env: { PATH: osascript.folder } });
  const text = '-e "quoted" \\ $HOME\nend tell';
  await chats.send({ key: "a", source: "imessage", thread: "sam@example.com", text });
  await chats.send({ key: "b", source: "imessage", thread: "chat5550123", text: "Plain" });
  const [first, second] = osascript.calls();
  expect(first.given).toEqual(["person", "sam@example.com", `Insula: ${text}`]);
  expect(second).toEqual({ script: first.script, given: ["group", "chat5550123", "Insula: Plain"] });
});

test.for([
  ["Not authorized to send Apple events to Messages. (-1743)", "refused", "Automation"],
  ['Messages got an error: Can’t get participant "+15555550100". (-1728)', "refused", "signed in"],
  ["Messages got an error: Application isn’t running. (-600)", "not-sent", "not running"],
  ["Messages got an error: AppleEvent timed out. (-1712)", "unconfirmed", "-1712"],
])("%s ends %s", async ([error, status, says]) => {
  const osascript = standInOsascript();
  osascript.failWith(error);
  const fate = await imessagePhone(SELF, { ...reach, env: { PATH: osascript.folder } }).push({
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
