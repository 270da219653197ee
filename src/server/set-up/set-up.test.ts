import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BEEPER_TOKEN, standInBeeper } from "../../../test/peers/beeper.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { httpsProxy } from "../../../test/peers/https.ts";
import { CLIENT_ID, realOAuthServer } from "../../../test/peers/oauth.ts";
import { freePort } from "../../../test/peers/peer.ts";
import { BOT_TOKEN, DANA, standInTelegram } from "../../../test/peers/telegram.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { mailAnswers, settingUp } from "../../../test/set-up.ts";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { MINUTE } from "../../events/time.ts";

async function inApp(env) {
  const daemon = await runningDaemon({ env });
  return { ...daemon, ...settingUp(daemon.call), config: () => daemon.daemon.config };
}

const failing = (says) => ({ state: "failed", says: expect.stringMatching(says) });
const open = ({ lines }) => lines.find(({ isOpen }) => isOpen);
const code = ({ lines }) => lines.find(({ kind }) => kind === "code");

test.skipIf(noDovecot)(
  "a mailbox is added, tested, mended and removed, and its password never comes back",
  async () => {
    const [dovecot, moved] = [await realDovecot(), await realDovecot()];
    for (const server of [dovecot, moved]) for (const box of ["Lists, old", "School"]) server.make(box);
    const app = await inApp();
    const closed = { "mail-server": `127.0.0.1:${await freePort()}` };
    expect(await app.step("mail", mailAnswers(dovecot, closed))).toMatchObject(
      failing(/^Nothing answers.*check the address/),
    );
    expect(await app.step("mail", mailAnswers(dovecot, { "mail-password": "s3cret but wrong" }))).toMatchObject(
      failing(/refused the user name or password: check both/),
    );
    expect(app.config().imapUrl).toEqual([]);

    const asked = await app.step("mail", mailAnswers(dovecot));
    expect(open(asked).choices.map(({ value }) => value)).toEqual(["Lists, old", "School"]);
    expect(await app.answer(asked, "Lists, old")).toMatchObject({ state: "done" });
    const [{ id, name }] = (await app.offered()).connections;
    expect(name).toBe("mailbox dana@example.com");
    expect((await app.step("test", {}, id)).lines).toMatchObject([{ kind: "good" }]);
    await app.step("folders", { "skip-folders": "School" }, id);
    expect(app.config().imapUrl).toMatchObject([{ skip: ["School"], password: dovecot.password }]);

    const mending = await app.step("mail", { "mail-server": `imap://localhost:${moved.port}` }, id);
    expect(open(mending)).toMatchObject({ flag: "mail-password", kind: "secret" });
    expect(moved.logLines(/dana/)).toEqual([]);
    const folders = await app.answer(mending, moved.password);
    await app.answer(folders, open(folders).otherwise);
    expect(app.config().imapUrl).toMatchObject([{ host: "localhost", port: moved.port, skip: ["School"] }]);

    await app.remove((await app.offered()).connections[0].id);
    expect(readFileSync(join(app.home, "secrets.json"), "utf8")).not.toContain("s3cret");
    expect(app.allThatCameBack() + JSON.stringify(app.logged)).not.toContain("s3cret");
  },
);

test("a first source is not read until proactivity is chosen, since what is stored before is never noticed", async () => {
  const choices = [
    (app) => app.step("noticing", { proactivity: "off" }),
    (app) => app.call("PATCH", "/api/settings", { proactivity: "shadow" }),
  ];
  for (const choose of choices) {
    const app = await inApp();
    expect(await app.step("watch-folder", { "watch-folder": "/no/such/folder" })).toMatchObject(
      failing(/cannot be read/),
    );
    await app.step("watch-folder", { "watch-folder": scratchFolder() });
    expect([(await app.offered()).sourcesWait, (await app.get("/api/sources")).items]).toEqual([true, []]);
    await choose(app);
    await app.call("PATCH", "/api/settings", { proactivity: "off" });
    const { connections, sourcesWait } = await app.offered();
    expect([sourcesWait, (await app.get("/api/sources")).items]).toMatchObject([
      false,
      [{ name: connections[0].name }],
    ]);
  }
});

test("two calendars on one server are told apart, and a secret address is not given back to mend it", async () => {
  const server = await standInServer(() => ({ body: "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n" }));
  const app = await inApp({ INSULA_PROACTIVITY: "notice" });
  for (const secret of ["hush-home", "hush-work"])
    await app.step("calendar", { calendar: `${server.url}/${secret}.ics` });
  const { connections } = await app.offered();
  expect(connections.map(({ name }) => name)).toEqual((await app.get("/api/sources")).items.map(({ name }) => name));
  await app.answer(await app.step("calendar", {}, connections[0].id), `${server.url}/hush-new.ics`);
  expect(app.config().calendarUrl.map(({ url }) => url.split("/").at(-1))).toEqual(["hush-new.ics", "hush-work.ics"]);
  expect(app.allThatCameBack()).not.toContain("hush");
});

test.skipIf(noDovecot)("a certificate that is not trusted is named, with the remedy", async () => {
  const dovecot = await realDovecot(undefined, { tls: true });
  const proxy = await httpsProxy(() => "");
  const app = await inApp();
  const untrusted = failing(/certificate.* not trusted.*NODE_EXTRA_CA_CERTS/);
  expect(await app.step("mail", mailAnswers(dovecot, { "mail-server": `127.0.0.1:${dovecot.port}` }))).toMatchObject(
    untrusted,
  );
  expect(await app.step("calendar", { calendar: `${proxy}/home.ics` })).toMatchObject(untrusted);
  const ntfy = await app.step("channel", { channel: "ntfy", "ntfy-url": `${proxy}/dana`, "public-url": "" });
  expect(await app.answer(ntfy, "go")).toMatchObject(untrusted);
});

test.skipIf(noDovecot)(
  "Microsoft's sign-in shows a code, and each test of the mailbox keeps the newest token",
  async () => {
    const oauth = await realOAuthServer();
    const dovecot = await realDovecot(undefined, { introspection: oauth.introspection });
    const app = await inApp({ INSULA_MICROSOFT_ISSUER: oauth.issuer });
    expect(open(await app.step("mail", { mail: "dana@outlook.com" }))).toMatchObject({
      flag: "microsoft-client-id",
      about: expect.stringContaining("Allow public client flows"),
    });
    async function signIn(answers, connection, owner) {
      const waiting = await app.until(await app.begin("mail", answers, connection), code);
      await owner(code(waiting).toType);
      return app.until(waiting);
    }
    const answers = mailAnswers(dovecot, { "microsoft-client-id": CLIENT_ID });
    expect(await signIn(answers, undefined, oauth.decline)).toMatchObject(failing(/declined: try again/));
    expect(await signIn(answers, undefined, oauth.accept)).toMatchObject({ state: "done" });
    const [{ id }] = (await app.offered()).connections;
    for (const step of ["test", "folders", "test"])
      expect(await app.step(step, {}, id)).toMatchObject({ state: "done" });

    await oauth.revoke();
    expect(await app.step("test", {}, id)).toMatchObject(failing(/withdrawn.*sign in again/));
    expect(await signIn({}, id, oauth.accept)).toMatchObject({ state: "done" });
    expect(app.config().imapUrl).toMatchObject([{ password: oauth.issued.refresh.at(-1) }]);
    for (const token of oauth.issued.refresh) expect(app.allThatCameBack()).not.toContain(token);
  },
);

test("Beeper that is closed, or refuses the token, is not saved; and it only reads unless asked", async () => {
  const beeper = await standInBeeper();
  const app = await inApp();
  const add = (token, url) => app.step("beeper", { "beeper-token": token, "beeper-url": url, "beeper-replies": "no" });
  expect(await add(BEEPER_TOKEN, `http://127.0.0.1:${await freePort()}`)).toMatchObject(failing(/open Beeper Desktop/));
  expect(await add("bdapi_wrong", beeper.url)).toMatchObject(failing(/refused the token.*make a new one/));
  expect(app.config().beeperToken).toBeUndefined();
  expect((await add(`${BEEPER_TOKEN} `, beeper.url)).lines.at(-1).text).toMatch(/^Beeper carries .*WhatsApp/);
  expect(app.config()).toMatchObject({ beeperToken: BEEPER_TOKEN, beeperReplies: "off" });
  expect(await app.step("test", {}, "beeper")).toMatchObject({ state: "done" });
  await app.remove("beeper");
  expect(app.config().beeperToken).toBeUndefined();
  expect(app.allThatCameBack()).not.toContain("bdapi");
});

test("Telegram is paired by its code and tested, and removing it leaves no channel that lacks a setting", async () => {
  const telegram = await standInTelegram();
  const app = await inApp({ INSULA_TELEGRAM_URL: telegram.url });
  const answers = (token) => ({ channel: "telegram", "telegram-token": token, "silent-notes": "no" });
  expect(open(await app.step("channel", answers("nonsense"))).problem).toContain("the whole token from @BotFather");
  expect(await app.step("channel", answers("1:wrong"))).toMatchObject(failing(/token/));
  const waiting = await app.until(await app.begin("channel", answers(BOT_TOKEN)), code);
  telegram.writes({ at: 0, text: `/start ${code(waiting).text.split("=")[1]}` });
  expect(await app.answer(await app.until(waiting), "yes")).toMatchObject({ state: "done" });
  expect(app.config()).toMatchObject({ ownerChannel: "telegram", telegramOwner: DANA.id });
  await app.step("test", {}, "telegram");
  expect(telegram.sent).toHaveLength(2);
  expect((await app.remove("telegram")).code).toBe(200);
  expect(app.config()).toMatchObject({ ownerChannel: "push", telegramToken: undefined });
  expect(app.allThatCameBack()).not.toContain(BOT_TOKEN);
});

test("a step that is left, replaced or forgotten saves nothing", async () => {
  const answered = {};
  const slow = await standInServer(async () => {
    await new Promise((resolve) => (answered.resolve = resolve));
    return { body: "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n" };
  });
  const app = await inApp();
  const left = await app.begin("calendar", { calendar: `${slow.url}/home.ics` });
  await expect.poll(() => slow.requests.length).toBe(1);
  expect((await app.post(`/api/set-up/runs/${left.id}`, { answer: "" })).code).toBe(409);
  const forgotten = await app.step("owner", { name: "Dana", addresses: "" });
  answered.resolve();
  await app.world.pass(31 * MINUTE);
  for (const { id } of [left, forgotten])
    expect((await app.post(`/api/set-up/runs/${id}`, { answer: "UTC" })).code).toBe(404);
  expect(app.config()).toMatchObject({ calendarUrl: [], owner: [] });
});

test("what the environment sets can be tested but not changed, and no step installs the service", async () => {
  const contacts = join(scratchFolder(), "all.vcf");
  writeFileSync(contacts, "BEGIN:VCARD\nFN:Sam\nEMAIL:sam@example.com\nEND:VCARD\n");
  const app = await inApp({ INSULA_CONTACTS: contacts });
  const { steps, connections } = await app.offered();
  expect([steps.includes("contacts"), connections]).toMatchObject([false, [{ id: "contacts", step: null }]]);
  expect((await app.step("test", {}, "contacts")).lines[0].text).toContain("names 1 person");
  expect((await app.remove("contacts")).body.error).toContain("INSULA_CONTACTS is set where Insula was started");
  expect(await app.begin("service", { service: "yes" })).toMatchObject({ code: "invalid" });
});
