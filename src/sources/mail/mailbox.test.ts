import { describe, expect, test } from "vitest";
import { FROM_DANA, listening, mailAt } from "../../../test/listening.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { relayTo } from "../../../test/peers/relay.ts";
import { listenerHealth } from "../../mind/health/listeners.ts";
import { mailAccountAt } from "../../settings/accounts.ts";
import { lastSignals } from "../../store/drives/signals.ts";
import { checkMail, recentMail } from "./account.ts";

const ASK = "Dana, could you send me the signed lease?";
const SLIP = "Dana, please sign and return the permission slip by Thursday March 5.";
const network = { fetch, clock: () => 0 };
const idsOf = async (dana) => (await dana.stored()).map(({ id }) => id);

describe.skipIf(noDovecot)("with a real Dovecot", () => {
  test("reading mail changes no flag", async () => {
    const dovecot = await realDovecot();
    dovecot.deliver(...mailAt("2026-03-01T10:00", "old", "Lunch", "It was good to see you."));
    dovecot.deliver(...mailAt("2026-03-01T11:00", "mine", "Re: Lunch", "And you.", FROM_DANA), "Sent");
    dovecot.deliver(...mailAt("2026-02-01T10:00", "older", "Skates", "Found them."));
    const account = mailAccountAt(dovecot.url);
    expect(await checkMail(account, network)).toMatchObject({ inInbox: 2, sentFolder: "Sent" });
    const recent = await recentMail(account, network, { zone: "UTC", now: Date.parse("2026-03-02") });
    expect(recent.map(({ event }) => event.id)).toEqual(["mine", "old"]);

    const dana = await listening({ imapUrl: dovecot.url });
    dovecot.deliver(...mailAt("2026-03-02T09:01", "new", "Photos", "Here they are."));
    await dana.advanceTo("2026-03-02T09:02");
    expect(await idsOf(dana)).toEqual(["older", "old", "mine", "new"]);
    expect([dovecot.untouched(), dovecot.untouched("Sent")]).toEqual([3, 1]);
  });

  test("a new mail that cannot be parsed leaves a note, and the next is read", async () => {
    const dovecot = await realDovecot();
    const nested = Array.from({ length: 300 }, (_, n) => `Content-Type: multipart/mixed; boundary=b${n}\n\n--b${n}\n`);
    const broken = (time) => [`From: ann@example.com\n${nested.join("")}\nHello\n`, Date.parse(time)];
    dovecot.deliver(...broken("2026-02-01T10:00:00-06:00"));
    const dana = await listening({ imapUrl: dovecot.url });
    expect(await dana.told()).toEqual([]);
    dovecot.deliver(...broken("2026-03-02T09:01:00-06:00"));
    dovecot.deliver(...mailAt("2026-03-02T09:01", "next", "Photos", "Here they are."));
    await dana.advanceTo("2026-03-02T09:05");
    expect(await idsOf(dana)).toEqual(["next"]);
    expect(await dana.told()).toMatchObject([{ via: "note", text: expect.stringMatching(/INBOX.*9:01.*be parsed/) }]);
  });

  test("a first sync tells only what is still open and closes in the future, however it is batched", async () => {
    const dovecot = await realDovecot();
    const fee = "Dana, please pay the camp fee by Thursday March 5.";
    dovecot.deliver(...mailAt("2026-02-10T10:00", "no-date", "The lease", ASK));
    dovecot.deliver(
      ...mailAt("2026-02-11T10:00", "past", "Tax form", "Dana, please send the tax form by February 13."),
    );
    dovecot.deliver(...mailAt("2026-02-12T10:00", "secret", "Wifi", "The password is hunter2!x"));
    dovecot.deliver(...mailAt("2026-02-25T10:00", "open", "Permission slip", SLIP, { From: "ms.okafor@example.com" }));
    dovecot.deliver(...mailAt("2026-02-25T11:00", "fee", "Camp fee", fee));
    for (let n = 0; n < 260; n += 1) dovecot.deliver(...mailAt("2026-02-25T12:00", `n${n}`, `Photo ${n}`, "Lovely."));
    dovecot.deliver(...mailAt("2026-02-26T10:00", "paid", "Re: Camp fee", "Paid it just now.", FROM_DANA), "Sent");
    const dana = await listening({ imapUrl: dovecot.url }, { start: "2026-03-05T09:00" });
    await dana.wakeAt("2026-03-05T12:00");
    expect(await dana.stored()).toHaveLength(266);
    expect(await dana.told()).toMatchObject([{ via: "note", text: expect.stringContaining("permission slip") }]);
  });

  test("a From line does not make a mail the owner's, and the sent folder does", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    const forged = { ...FROM_DANA, "X-Gmail-Labels": "Sent", Date: "Mon, 2 Mar 2099 09:00:00 -0600" };
    dovecot.deliver(...mailAt("2026-03-02T09:00", "forged", "Re: Lease", "Done.", forged));
    const copied = mailAt("2026-03-02T09:00", "copied", "Plans", "See you there.", FROM_DANA);
    dovecot.deliver(...copied);
    await dana.advanceTo("2026-03-02T09:01");
    dovecot.deliver(...copied, "Sent");
    await dana.advanceTo("2026-03-02T09:02");
    expect(await dana.stored()).toMatchObject([
      { id: "copied", fromOwner: true },
      { id: "forged", fromOwner: false, at: dana.instant("2026-03-02T09:01") },
    ]);
  });

  test("a changed UIDVALIDITY doubles nothing, and what came meanwhile is still noticed", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    for (const id of ["a", "b"]) dovecot.deliver(...mailAt("2026-03-02T09:00", id, `Photo ${id}`, "Lovely."));
    dovecot.deliver(...mailAt("2026-03-02T09:00", "", "No id", "Lovely.", { "Message-ID": undefined }));
    await dana.advanceTo("2026-03-02T09:01");
    await dovecot.stop();
    dovecot.renumber();
    dovecot.deliver(...mailAt("2026-03-02T09:01", "ask", "The lease", ASK));
    await dovecot.start();
    await dana.wakeAt("2026-03-03T10:00");
    const { cursor } = await dana.store.db.selectFrom("listeners").select("cursor").executeTakeFirst();
    expect(JSON.parse(cursor).places.INBOX.validity).toBe("7");
    expect(await dana.stored()).toHaveLength(4);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("lease") }]);
  });

  test("an answer written while the machine slept is read before anything is told", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    dovecot.deliver(...mailAt("2026-03-02T09:00", "ask", "The lease", ASK));
    await dana.advanceTo("2026-03-02T09:01");
    dovecot.deliver(...mailAt("2026-03-02T20:00", "sent", "Re: The lease", "Here it is, signed.", FROM_DANA), "Sent");
    await dana.wakeAt("2026-03-03T12:00");
    expect(await dana.noticings()).toHaveLength(1);
    expect(await dana.told()).toEqual([]);
  });

  test("a wrong password is said plainly, tried once an hour, and mended without losing the place", async () => {
    const dovecot = await realDovecot();
    const { store } = await listening({ imapUrl: dovecot.url });
    const wrong = { imapUrl: dovecot.urlWith("not-the-one") };
    const dana = await listening(wrong, { store, start: "2026-03-02T09:05" });
    await dana.advanceTo("2026-03-02T09:30");
    await (await listening(wrong, { store, start: "2026-03-02T09:30" })).advanceTo("2026-03-02T11:00");
    await expect.poll(() => dovecot.logLines(/Password mismatch/)).toHaveLength(2);
    expect(await dana.told()).toMatchObject([
      { origin: "health", at: "2026-03-02T09:05", text: expect.stringContaining("refused the user name or password") },
    ]);
    expect(JSON.stringify(await dana.told())).not.toContain("not-the-one");

    dovecot.deliver(...mailAt("2026-03-02T10:00", "ask", "The lease", ASK));
    const mended = await listening({ imapUrl: dovecot.url }, { store, start: "2026-03-02T11:01" });
    expect(await mended.noticings()).toMatchObject([{ kind: "waiting" }]);
  });

  test("a server that stays down feeds anxiety and is told once, and nothing is lost", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    await dovecot.stop();
    dovecot.deliver(...mailAt("2026-03-02T09:01", "meanwhile", "Photos", "Here they are."));
    await dana.advanceTo("2026-03-02T09:05");
    expect(await dana.told()).toEqual([]);
    await dana.advanceTo("2026-03-02T09:20");
    expect(await lastSignals(dana.store, "anxiety", 5)).toHaveLength(1);
    await dana.advanceTo("2026-03-04T09:00");
    expect(await dana.told()).toMatchObject([{ origin: "health", text: expect.stringContaining("nothing answers") }]);
    await dovecot.start();
    await dana.wakeAt("2026-03-04T09:31");
    expect(await idsOf(dana)).toEqual(["meanwhile"]);
    expect(await listenerHealth(dana.world.mind)).toMatchObject([{ failures: 0 }]);
  });

  test.each(["AUTHENTICATE", "LIST", "EXAMINE", "SEARCH", "BODY.PEEK"])(
    "a line that is cut at %s loses nothing, and is not taken for a wrong password",
    async (command) => {
      const dovecot = await realDovecot();
      let cuts = 0;
      const up = (text, near) => (text.includes(command) && cuts++ === 0 ? near.destroy() : text);
      const relay = await relayTo(dovecot.url, { up });
      dovecot.deliver(...mailAt("2026-03-01T10:00", "old", "Lunch", "It was good to see you."));
      const dana = await listening({ imapUrl: relay.url });
      expect(await listenerHealth(dana.world.mind)).toMatchObject([{ detail: expect.stringContaining("cut the") }]);
      await dana.advanceTo("2026-03-02T09:00:02");
      expect([await idsOf(dana), await dana.told()]).toEqual([["old"], []]);
    },
  );

  test("where encryption is required and not offered, the password is not sent", async () => {
    const dovecot = await realDovecot();
    const account = mailAccountAt(dovecot.url);
    await expect(checkMail({ ...account, security: "starttls" }, network)).rejects.toThrow("offers no encryption");
    await expect(checkMail({ ...account, security: "tls" }, network)).rejects.toThrow("does not speak TLS");
    expect(dovecot.logLines(/dana@/)).toEqual([]);
    await expect(checkMail({ ...account, sent: "Outbox" }, network)).rejects.toThrow('has no folder "Outbox"');
  });
});
