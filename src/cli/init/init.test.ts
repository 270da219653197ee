import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { ollama, openAiChat, providerServer } from "../../../test/peers/model-providers.ts";
import { noNtfy, realNtfy } from "../../../test/peers/ntfy.ts";
import { BOT_TOKEN, DANA, standInTelegram } from "../../../test/peers/telegram.ts";
import { standInTwilio } from "../../../test/peers/twilio.ts";
import { io, scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { whoStarts } from "../../channels/telegram/pair.ts";
import { DAY } from "../../events/time.ts";
import { loadConfig } from "../../settings/load.ts";

function newUser(env = {}) {
  const HOME = scratchFolder();
  const home = join(HOME, ".insula");
  const insula = insulaWith({ HOME, ...env });
  const channelFindings = async () =>
    JSON.parse((await insula("doctor", "--json")).stdout).findings.filter(({ about }) => about === "Channel");
  return { HOME, home, insula, channelFindings, saved: () => loadConfig({ INSULA_HOME: home }) };
}

test.skipIf(noDovecot || noNtfy)("flags alone set up mail and a phone, and replay the last two weeks", async () => {
  const [dovecot, ntfy] = [await realDovecot(), await realNtfy()];
  const sentAt = Date.now() - 5 * DAY;
  const head = `From: Sam <sam@example.com>\r\nTo: dana@example.com\r\nSubject: Venue\r\nDate: ${new Date(sentAt).toUTCString()}`;
  dovecot.deliver(`${head}\r\n\r\nDana, which venue do you prefer for the party?\r\n`, sentAt);
  dovecot.make("Lists");
  const { insula, HOME, home, saved, channelFindings } = newUser({ INSULA_INIT_MAIL_PASSWORD: dovecot.password });
  const mail = ["--mail", "dana@example.com", "--mail-server", `imap://${dovecot.url.split("@").at(-1)}`];

  const wrong = await insula("init", "--only", "mail", ...mail, "--mail-password", "not-the-password");
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining("refused the user name or password") });
  expect(wrong.stdout + wrong.stderr).not.toContain("not-the-password");
  expect(existsSync(home)).toBe(false);

  const { status, stdout } = await insula(
    "init",
    "--name",
    "Dana",
    ...mail,
    "--skip-folders",
    "lists",
    "--channel",
    "ntfy",
    "--ntfy-url",
    ntfy.url,
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining("Sam is waiting for you")]);
  expect(saved()).toMatchObject({
    owner: ["Dana", "dana@example.com"],
    imapUrl: [{ password: dovecot.password, skip: ["Lists"] }],
    proactivity: "shadow",
    model: undefined,
  });
  expect(statSync(join(home, "secrets.json")).mode & 0o077).toBe(0);
  expect(readFileSync(join(home, "settings.json"), "utf8")).not.toMatch(/s3cret|127\.0/);
  expect(existsSync(join(HOME, ".config"))).toBe(false);
  expect(await channelFindings()).toMatchObject([{ verdict: "ok" }]);
  expect(await ntfy.messages()).toHaveLength(1);
  expect(dovecot.untouched()).toBe(1);
});

test("a channel whose test fails is not saved, and doctor says how to mend each", async () => {
  const [telegram, twilio] = [await standInTelegram(), await standInTwilio()];
  const { insula, saved, channelFindings } = newUser({
    INSULA_TELEGRAM_URL: telegram.url,
    ...twilio.env,
    INSULA_TWILIO_TOKEN: "wrong",
  });
  const setUp = () =>
    insula(
      "init",
      "--only",
      "channel",
      "--channel",
      "telegram",
      "--telegram-token",
      BOT_TOKEN,
      "--telegram-owner",
      `${DANA.id}`,
    );
  telegram.state.blocked = true;
  expect(await setUp()).toMatchObject({ status: 2, stderr: expect.stringContaining("press Start") });
  expect(saved().ownerChannel).toBe("push");
  telegram.state.blocked = false;
  expect((await setUp()).stdout.replace(/[\s│|]+/g, " ")).toContain("can then be read by Telegram");
  expect(saved()).toMatchObject({ ownerChannel: "telegram", telegramOwner: DANA.id, silentNotes: "on" });
  await insula("init", "--only", "channel", "--silent-notes", "no");
  await setUp();
  expect(saved().silentNotes).toBe("off");

  telegram.state.webhook = "https://example.com/hook";
  expect(await channelFindings()).toMatchObject([
    { verdict: "fail", says: expect.stringContaining("has a webhook") },
    { verdict: "fail", says: expect.stringContaining("copy both again") },
  ]);
  expect([telegram.sent.length, twilio.sent.length]).toEqual([2, 0]);
});

test("Web Push without HTTPS is not saved, and init and doctor say why and offer ntfy", async () => {
  const { insula, saved, channelFindings } = newUser();
  const setUp = (url) => insula("init", "--only", "channel", "--channel", "push", "--public-url", url);
  const advice = expect.stringMatching(/https.*tailscale.*Caddy.*ntfy/is);
  expect(await setUp("http://insula.example.com")).toMatchObject({ status: 2, stderr: advice });
  expect(await channelFindings()).toMatchObject([{ verdict: "warn", says: advice }]);
  expect(saved().publicUrl).toBeUndefined();
  expect(await setUp("https://insula.example.com")).toMatchObject({ status: 0 });
  expect(saved()).toMatchObject({ ownerChannel: "push", publicUrl: "https://insula.example.com" });
});

test("the bot's owner is whoever opens the link, not whoever writes first", async () => {
  const telegram = await standInTelegram();
  const found = whoStarts({ url: telegram.url, token: BOT_TOKEN }, io, "c0de");
  telegram.writes({ at: 0, from: { id: 5550177, first_name: "Sam" }, text: "/start" });
  telegram.writes({ at: 0, text: "/start c0de" });
  expect(await found).toEqual({ id: DANA.id, name: "Dana" });
});

test("a model is tried before it is saved, and one server's key never goes to the next", async () => {
  const chunk = { id: "1", choices: [{ index: 0, delta: { content: "Hi" }, finish_reason: "stop" }] };
  const body = `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`;
  const [first, second] = [
    await standInServer(() => ({ headers: { "content-type": "text/event-stream" }, body })),
    await standInServer(() => ({ code: 401, body: { error: { message: "No key" } } })),
  ];
  const { insula, saved } = newUser();
  const setUp = (...flags) =>
    insula("init", "--only", "model", "--provider", "openai-compatible", "--model", "small", ...flags);
  expect((await setUp("--model-url", first.url, "--model-key", "first-key")).status).toBe(0);
  expect(await setUp("--model-url", second.url)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("check the model's key"),
  });
  expect(second.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect(saved()).toMatchObject({ model: "openai-compatible/small", modelUrl: first.url, noticerModel: undefined });
});

test("Ollama is offered by name and needs no price, and is not saved at its default context", async () => {
  const { insula, saved } = newUser();
  const setUp = async (context) => {
    const { url } = await providerServer(ollama(context));
    return insula("init", "--only", "model", "--provider", "ollama", "--model", "qwen3", "--model-url", url);
  };
  expect(await setUp(4096)).toMatchObject({ status: 2, stderr: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") });
  expect(saved().model).toBeUndefined();
  expect((await setUp(32_768)).status).toBe(0);
  expect(saved()).toMatchObject({ model: "ollama/qwen3", modelPrice: undefined });
});

test("a hosted provider's model that has no known price is asked for one, or for its right name", async () => {
  const { insula, saved } = newUser();
  const { url } = await providerServer(openAiChat);
  const flags = ["--only", "model", "--provider", "openai", "--model-url", url, "--model-key", "key"];
  expect((await insula("init", ...flags, "--model", "gtp-5")).stderr).toMatch(/no known price.*Check its name/);
  expect((await insula("init", ...flags, "--model-notices", "yes")).stdout).toMatch(/full-sized turn.*for \$0\.0/);
  expect(saved()).toMatchObject({ model: "openai/gpt-6.1-sol", noticerModel: "openai/gpt-6-luna" });
});
