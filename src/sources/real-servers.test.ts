import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { FROM_DANA, mailAt } from "../../test/listening.ts";
import { noDovecot, realDovecot } from "../../test/peers/dovecot.ts";
import { noNtfy, realNtfy } from "../../test/peers/ntfy.ts";
import { noRadicale, realRadicale } from "../../test/peers/radicale.ts";
import { runningDaemon } from "../../test/running-daemon.ts";
import { io, scratchFolder } from "../../test/stand-ins.ts";
import { SECOND } from "../events/time.ts";
import { phoneFrom } from "../run/daemon/channel-edges.ts";
import { realWorld } from "../run/real-world.ts";
import { loadConfig } from "../settings/load.ts";

test.skipIf(noDovecot || noRadicale || noNtfy)(
  "with real servers, each restarted on the way: one push, one conflict, an answered ask, and nothing lost or doubled",
  async () => {
    const [dovecot, radicale, ntfy] = await Promise.all([realDovecot(), realRadicale(), realNtfy()]);
    const home = scratchFolder();
    const env = {
      INSULA_OWNER: "Dana,dana@example.com",
      INSULA_PROACTIVITY: "notice",
      INSULA_IMAP_URL: dovecot.url,
      INSULA_CALENDAR_URL: radicale.url,
      INSULA_OWNER_CHANNEL: "ntfy",
      INSULA_NTFY_URL: ntfy.url,
    };
    const phone = phoneFrom(loadConfig({ ...env, INSULA_HOME: home }), realWorld, io);
    const startAt = (start) => runningDaemon({ start, home, env, phone, agent: undefined });
    let insula = await startAt("2026-03-02T09:00:00-06:00");
    const ids = async () => (await insula.get("/api/messages")).items.map(({ id }) => id).sort();
    const sources = async () => (await insula.get("/api/sources")).items;
    /** The servers take real time, so the virtual clock creeps while the test waits for them. */
    async function until(holds, stepMs = 100) {
      while (!(await holds())) await Promise.all([insula.world.pass(stepMs), sleep(20)]);
    }
    async function sleepUntil(time) {
      insula.world.jump(Date.parse(`${time}:00-06:00`) - insula.world.now());
      const woke = insula.world.now();
      await until(async () => (await sources()).every(({ heardAt }) => Date.parse(heardAt) >= woke), 5 * SECOND);
      await insula.world.pass(SECOND);
    }
    expect(await sources()).toHaveLength(2);
    await until(async () => (await sources()).every(({ heardAt }) => heardAt));

    // The next poll is a minute away, so only IDLE can bring this within two seconds.
    const landedAt = insula.world.now();
    dovecot.deliver(...mailAt("2026-03-02T09:00", "ask", "The lease", "Dana, could you send me the signed lease?"));
    await until(async () => (await ids()).includes("ask"), 5);
    expect(insula.world.now() - landedAt).toBeLessThan(2 * SECOND);

    await dovecot.stop();
    const checkIn = "Online check-in for your flight UA 212 to Denver closes today at 3:00 PM. Check in now.";
    const airline = { From: "United <noreply@united.example.com>" };
    dovecot.deliver(...mailAt("2026-03-02T09:00", "flight", "Check in for your flight", checkIn, airline));
    await until(async () => (await sources())[1].failures > 0);
    await dovecot.start();
    await until(async () => (await ids()).includes("flight"));

    await radicale.put({ id: "entry", title: "Piano recital", start: "20260307T200000Z", end: "20260307T210000Z" });
    await radicale.stop();
    await insula.stop();
    insula = await startAt("2026-03-02T09:30:00-06:00");
    await until(async () => (await sources())[0].failures > 0);
    await radicale.start();
    await until(async () => (await sources())[0].failures === 0);
    const moved = "Dana, the piano recital is on Saturday March 7 at 4pm.";
    dovecot.deliver(...mailAt("2026-03-02T09:30", "recital", "Piano recital", moved, { From: "jo@example.com" }));
    dovecot.deliver(...mailAt("2026-03-02T09:30", "sent", "Re: The lease", "Here it is, signed.", FROM_DANA), "Sent");
    await until(async () => (await ids()).length === 4);

    await ntfy.stop();
    await sleepUntil("2026-03-02T12:01");
    await ntfy.start();
    await until(async () => (await ntfy.messages()).length > 0, SECOND);
    await sleepUntil("2026-03-02T14:00");
    await sleepUntil("2026-03-03T12:00");

    expect(await ntfy.messages()).toMatchObject([{ message: expect.stringMatching(/check.in/i) }]);
    expect((await insula.get("/api/today")).notes).toMatchObject([
      { text: expect.stringMatching(/^Two times.*recital/) },
    ]);
    expect((await insula.get("/api/mind/thoughts")).items).toHaveLength(2);
    expect(await ids()).toEqual(["ask", "flight", "recital", "sent"]);
    expect(dovecot.untouched()).toBe(3);

    const shown = JSON.stringify([insula.logged, await sources()]);
    const files = readdirSync(home).map((name) => readFileSync(join(home, name), "latin1"));
    for (const password of [dovecot.password, "k4lendar"]) expect([shown, ...files].join()).not.toContain(password);
  },
);
