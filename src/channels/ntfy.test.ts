import { describe, expect, test } from "vitest";
import { noNtfy, realNtfy } from "../../test/peers/ntfy.ts";
import { io, scratchFolder, standInServer } from "../../test/stand-ins.ts";
import { buttonsSignedWith } from "./buttons.ts";
import { ntfyPhone } from "./ntfy.ts";

const buttons = buttonsSignedWith(() => "a secret");
const phoneAt = (url, publicUrl) => ntfyPhone({ url, publicUrl, buttons }, io);
const push = { key: "k", text: "Check-in closes at 14:05.", word: "0123456789abcdef" };

describe.skipIf(noNtfy)("against a real ntfy", () => {
  test("a push buzzes and carries three buttons, and a note is silent", async () => {
    const ntfy = await realNtfy();
    expect(await phoneAt(ntfy.url, "https://insula.example.com/home/").push(push)).toEqual({ status: "sent" });
    await phoneAt(ntfy.url).push({ ...push, silent: true });
    const [loud, silent] = await ntfy.messages();
    expect(loud).toMatchObject({ message: push.text, priority: 4 });
    expect(loud.actions.map(({ label, method }) => `${method} ${label}`)).toEqual([
      "POST Done",
      "POST Snooze",
      "POST Wrong call",
    ]);
    expect(loud.actions[0].url).toMatch(/^https:\/\/insula\.example\.com\/home\/press\/done\./);
    expect(silent.priority).toBe(2);
    expect(silent.actions).toBeUndefined();
  });

  test("a long text is cut at a word, and stays a message", async () => {
    const ntfy = await realNtfy();
    await phoneAt(ntfy.url, "https://insula.example.com").push({ ...push, text: '"naïve"\n'.repeat(2000) });
    const [{ message, attachment }] = await ntfy.messages();
    expect(message).toMatch(/^("naïve"\n){300,}"naïve"…$/);
    expect(attachment).toBeUndefined();
  });

  test("a server that is down may be tried again, and one that wants a login says how to give it", async () => {
    const ntfy = await realNtfy({ "auth-file": `${scratchFolder()}/users.db`, "auth-default-access": "deny-all" });
    expect(await phoneAt(ntfy.url).push(push)).toMatchObject({
      status: "refused",
      detail: expect.stringMatching(/protected/),
    });
    await ntfy.stop();
    expect(await phoneAt(ntfy.url).push(push)).toMatchObject({ status: "not-sent" });
  });
});

test("a web page that answers 200 is not taken for a sent push", async () => {
  const { url } = await standInServer(() => ({ body: "<h1>Sign in to this network</h1>" }));
  expect(await phoneAt(`${url}/dana`).push(push)).toMatchObject({ status: "refused" });
});
