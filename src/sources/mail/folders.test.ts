import { describe, expect, onTestFinished, test } from "vitest";
import { FROM_DANA, listening, mailAt } from "../../../test/listening.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { relayTo } from "../../../test/peers/relay.ts";
import { listenerHealth } from "../../mind/health/listeners.ts";
import { mailAccountAt } from "../../settings/accounts.ts";
import { entriesStarting } from "../../store/heard/calendar.ts";
import { openNoticings } from "../../store/noticed/open.ts";
import { checkMail } from "./account.ts";
import { layoutOf } from "./folders.ts";
import { mailbox } from "./mailbox.ts";

const ASK = "Dana, could you send me the signed lease?";
const SLIP = "Dana, please sign and return the permission slip by Thursday March 5.";
const network = { fetch, clock: () => 0 };
const idsOf = async (dana) => (await dana.stored()).map(({ id }) => id).sort();
const openOf = async ({ store, world }) =>
  (await openNoticings(store, world.now)).map(({ noticing }) => noticing.sources[0].id).sort();
const photo = (time, id, headers) => mailAt(`2026-03-02T${time}`, id, `Photo ${id}`, "Lovely.", headers);

/** Each folder is written as its path and then its flags. */
function layout(folders, options = "", server = {}) {
  const listed = folders.map((line) => {
    const [path, ...flags] = line.split(/ (?=\\)/);
    const parent = path.split("/");
    return { path, name: parent.pop(), parent, delimiter: "/", flags: new Set(flags) };
  });
  const account = mailAccountAt(`imaps://dana:pw@example.com${options}`);
  const { read, bins } = layoutOf(listed, account, { othersPrefixes: [], ...server });
  return [read, bins].map((some) => some.map(({ path }) => path).join());
}

test.each([
  [
    ["INBOX", "Post \\Sent", "Held \\Junk", "Old \\Archive", "Unsent \\Drafts", "Every \\All"],
    "",
    "Post,INBOX,Old",
    "Held",
  ],
  [
    ["INBOX", "INBOX/Papierkorb", "INBOX/Papierkorb/Camp", "INBOX/Camp"],
    "",
    "INBOX,INBOX/Camp",
    "INBOX/Papierkorb,INBOX/Papierkorb/Camp",
  ],
  [["INBOX", "Work \\Noselect", "Work/Drafts", "Work/Spam", "Work/Sent", "Tasks"], "", "INBOX,Work/Sent,Tasks", ""],
  [["INBOX", "Calendar", "Calendar/Birthdays", "Contacts", "Tasks", "Notes", "Outbox", "Bills"], "", "INBOX,Bills", ""],
  [["INBOX", "Health", "Health/Tests", "Healthy", "Notes"], "?skip=health&folder=Notes", "INBOX,Healthy,Notes", ""],
  [["INBOX", "Shared/Sam", "Shared/Home", "Junk"], "?folder=Shared/Home&folder=Junk", "INBOX,Shared/Home", "Junk"],
])("of %j%s, %s are read", (folders, options, read, bins) => {
  expect(layout(folders, options, { othersPrefixes: ["Shared/"] })).toEqual([read, bins]);
});

test("Gmail is read label by label where All Mail is hidden", () => {
  expect(layout(["INBOX", "School", "[Gmail]/Starred \\Flagged"], "", { isGmail: true })).toEqual(["INBOX,School", ""]);
});

describe.skipIf(noDovecot)("with a real Dovecot", () => {
  test("a mail counts once, wherever it lands or is moved, and however its folder is renamed", async () => {
    const dovecot = await realDovecot();
    dovecot.deliver(...photo("08:00", "left-out"), "Health.Tests");
    dovecot.deliver(...photo("08:00", "draft"), "Drafts");
    const url = `${dovecot.url}?skip=Health&skip=Gone`;
    const dana = await listening({ imapUrl: url });
    dovecot.deliver(...mailAt("2026-03-02T09:00", "ask", "The lease", ASK), "Home.Lease");
    dovecot.deliver(...photo("09:00", "spam"), "Held");
    await dana.advanceTo("2026-03-02T09:01");
    await dovecot.asOwner(async (client) => {
      await client.mailboxRename("Home.Lease", "Flat");
      await client.mailboxOpen("Flat");
      await client.messageCopy("1", "INBOX");
    });
    dovecot.deliver(...photo("09:01", "after"), "Flat");
    await dana.advanceTo("2026-03-02T09:02");
    await dana.wakeAt("2026-03-03T10:00");
    expect(await idsOf(dana)).toEqual(["after", "ask"]);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("lease") }]);
    const { folders, unknown } = await checkMail(mailAccountAt(url), network);
    expect(folders).toContainEqual({ path: "Health.Tests", holds: "received", skipped: true });
    expect(unknown).toEqual(["Gone"]);
  });

  test("a mail that is binned or marked as spam closes what it opened, until it is taken back", async () => {
    const dovecot = await realDovecot();
    const dana = await listening({ imapUrl: dovecot.url });
    const ask = (id) => mailAt("2026-03-02T09:00", id, `The lease of ${id}`, ASK, { From: `${id}@example.com` });
    for (const id of ["binned", "junked", "marked", "twice"]) dovecot.deliver(...ask(id));
    dovecot.deliver(...photo("09:00", "older"), "Trash");
    await dana.advanceTo("2026-03-02T09:01");
    expect(await openOf(dana)).toHaveLength(4);
    dovecot.deliver(...ask("twice"), "Held");
    await dovecot.asOwner(async (client) => {
      await client.mailboxOpen("INBOX");
      await client.messageMove({ subject: "binned" }, "Trash");
      await client.messageMove({ subject: "junked" }, "Held");
      await client.messageFlagsAdd({ subject: "marked" }, ["$Junk"]);
    });
    await dana.advanceTo("2026-03-02T09:02");
    expect(await openOf(dana)).toEqual(["twice"]);
    await dana.wakeAt("2026-03-03T10:00");
    expect(await dana.told()).toHaveLength(1);
    await dovecot.asOwner(async (client) => {
      await client.mailboxOpen("Held");
      await client.messageMove({ subject: "junked" }, "INBOX");
      await client.mailboxOpen("INBOX");
      await client.messageFlagsRemove({ subject: "marked" }, ["$Junk"]);
    });
    await dana.advanceTo("2026-03-03T10:01");
    expect(await openOf(dana)).toEqual(["junked", "marked", "twice"]);
  });

  test("an invitation that is filed, or found late, does not undo its cancellation", async () => {
    const dovecot = await realDovecot();
    function invitation(time, id, method) {
      const lines = [`METHOD:${method}`, "BEGIN:VEVENT", `UID:${id}`, "SUMMARY:Recital", "DTSTART:20260307T200000Z"];
      const body = ["BEGIN:VCALENDAR", ...lines, "END:VEVENT", "END:VCALENDAR"].join("\n");
      return mailAt(time, `${id}-${method}`, "Recital", body, { "Content-Type": "text/calendar" });
    }
    dovecot.deliver(...invitation("2026-03-01T10:00", "filed", "REQUEST"));
    for (const id of ["filed", "late"]) dovecot.deliver(...invitation("2026-03-01T11:00", id, "CANCEL"));
    dovecot.make("Archive");
    const dana = await listening({ imapUrl: dovecot.url });
    dovecot.deliver(...invitation("2026-03-01T10:00", "filed", "REQUEST"), "Archive");
    dovecot.deliver(...invitation("2026-02-20T10:00", "late", "REQUEST"), "Archive");
    await dana.advanceTo("2026-03-02T09:01");
    expect(await idsOf(dana)).toHaveLength(4);
    expect(await entriesStarting(dana.store, { since: 0, until: 2e12 })).toMatchObject([
      { cancelled: true },
      { cancelled: true },
    ]);
  });

  test("the owner's own mail is theirs where they have filed it, and one delivered in their name is not", async () => {
    const dovecot = await realDovecot();
    dovecot.deliver(...photo("08:00", "filed", FROM_DANA), "Archive");
    dovecot.deliver(...photo("08:01", "forged", { ...FROM_DANA, Received: "from example.net" }), "Archive");
    const dana = await listening({ imapUrl: dovecot.url });
    expect(await dana.stored()).toMatchObject([{ fromOwner: true }, { fromOwner: false }]);
  });

  test("a store that knew only the inbox and the sent folder tells only what is still open in the rest", async () => {
    const dovecot = await realDovecot();
    const fee = "Dana, could you send me the camp form by Thursday March 5?";
    dovecot.deliver(...mailAt("2026-02-27T10:00", "old", "The lease", ASK), "Archive");
    dovecot.deliver(
      ...mailAt("2026-02-25T10:00", "open", "Permission slip", SLIP, { From: "jo@example.com" }),
      "School",
    );
    dovecot.deliver(...mailAt("2026-02-25T11:00", "form", "Camp form", fee), "Archive");
    dovecot.deliver(...mailAt("2026-02-26T10:00", "mine", "Re: Camp form", "Here it is, signed.", FROM_DANA), "Sent");
    const { store } = await listening({ imapUrl: `${dovecot.url}?skip=Archive&skip=School&skip=Held` });
    const dana = await listening({ imapUrl: dovecot.url }, { store, start: "2026-03-05T09:00" });
    await dana.wakeAt("2026-03-05T12:00");
    expect(await idsOf(dana)).toEqual(["form", "mine", "old", "open"]);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("permission slip") }]);
  });

  test("200 folders cost a poll one request or, where the list cannot tell of them, a share of them in turn", async () => {
    const dovecot = await realDovecot();
    for (let n = 100; n < 300; n += 1) dovecot.make(`Project ${n}`);
    let hidden = "";
    const relay = await relayTo(dovecot.url, { down: (text) => text.replace(hidden, "") });
    const dana = await listening({ imapUrl: relay.url });
    const asked = () => relay.sent.splice(0).filter((line) => / (EXAMINE|STATUS) "Project/.test(line)).length;
    asked();
    dovecot.deliver(...photo("09:00", "a"), "Project 250");
    await dana.advanceTo("2026-03-02T09:01");
    expect([await idsOf(dana), asked()]).toEqual([["a"], 2]);

    hidden = " LIST-STATUS";
    await dana.advanceTo("2026-03-02T09:02");
    expect(asked()).toBe(26);
    dovecot.deliver(...photo("09:02", "b"), "Project 250");
    dovecot.deliver(...photo("09:02", "c"), "Project 299");
    await dana.advanceTo("2026-03-02T09:03");
    expect(await idsOf(dana)).toEqual(["a", "b"]);
    await dana.advanceTo("2026-03-02T09:11");
    expect(await idsOf(dana)).toEqual(["a", "b", "c"]);
  });

  test("a folder that will not open leaves one note, and the rest are read", async () => {
    const dovecot = await realDovecot();
    for (const box of ["Locked", "School"]) dovecot.deliver(...photo("08:00", box), box);
    const up = (text, near) =>
      /EXAMINE Locked/.test(text) ? near.write(`${text.split(" ")[0]} NO [NOPERM] No.\r\n`) : text;
    const dana = await listening({ imapUrl: (await relayTo(dovecot.url, { up })).url });
    await dana.wakeAt("2026-03-03T10:00");
    expect(await idsOf(dana)).toEqual(["School"]);
    expect(await dana.told()).toMatchObject([{ text: expect.stringContaining('will not open the folder "Locked"') }]);
  });

  test("a server that speaks as Gmail is read through All Mail, by each mail's labels", async () => {
    const dovecot = await realDovecot();
    const labels = ["\\\\Inbox", "School", "\\\\Sent", "\\\\Draft", "Health"];
    for (const [n, label] of labels.entries()) dovecot.deliver(...photo(`08:0${n}`, label.replace(/\W/g, "")), "Every");
    for (const box of ["School", "Health"]) dovecot.make(box);
    const relay = await relayTo(dovecot.url, {
      up: (text) => text.replace(/ X-GM-\w+/g, ""),
      down: (text) =>
        text
          .replace(" LIST-STATUS", " LIST-STATUS X-GM-EXT-1")
          .replace(/\)( "\." Every)/, " \\All)$1")
          .replace(/\* (\d) FETCH \(/g, (start, n) => `${start}X-GM-LABELS ("${labels[n - 1]}") `),
    });
    const dana = await listening({ imapUrl: `${relay.url}?skip=Health` });
    expect((await dana.stored()).map(({ id, fromOwner }) => `${id} ${fromOwner}`)).toEqual([
      "Inbox false",
      "School false",
      "Sent true",
    ]);
    expect(new Set(relay.sent.join().match(/(?<=EXAMINE )\w+/g))).toEqual(new Set(["Held", "Every"]));
  });

  test("too many connections are waited out, and not taken for a wrong password", async () => {
    const dovecot = await realDovecot();
    let refusals = 0;
    const up = (text, near) =>
      text.includes("AUTHENTICATE") && refusals++ < 2
        ? near.write(`${text.split(" ")[0]} NO [ALERT] Too many simultaneous connections. (Failure)\r\n`)
        : text;
    const dana = await listening({ imapUrl: (await relayTo(dovecot.url, { up })).url });
    await dana.advanceTo("2026-03-02T09:09");
    expect(await listenerHealth(dana.world.mind)).toMatchObject([
      { failures: 2, detail: expect.stringContaining("too many") },
    ]);
    await dana.advanceTo("2026-03-02T09:10");
    expect(await listenerHealth(dana.world.mind)).toMatchObject([{ failures: 0 }]);
    expect(await dana.told()).toEqual([]);
  });

  test("a watched mailbox keeps one connection, hears mail land on it, and opens another when it is cut", async () => {
    const dovecot = await realDovecot();
    const relay = await relayTo(dovecot.url);
    const listener = mailbox(mailAccountAt(relay.url), { zone: "UTC", keepDays: 90 }, network);
    const watching = new AbortController();
    onTestFinished(() => watching.abort());
    let [cursor, prompts] = [undefined, 0];
    listener.watch(() => prompts++, watching.signal);
    async function poll() {
      const result = await listener.poll({
        cursor,
        now: Date.parse("2026-03-02T15:00Z"),
        signal: AbortSignal.timeout(9000),
      });
      cursor = result.cursor;
      return result.events.map(({ id }) => id);
    }
    const logins = () => relay.sent.filter((line) => line.includes("AUTHENTICATE")).length;
    for (let n = 0; n < 5; n += 1) await poll();
    dovecot.deliver(...photo("09:00", "a"));
    await expect.poll(() => prompts, { timeout: 5000 }).toBe(1);
    expect([await poll(), logins()]).toEqual([["a"], 1]);

    for (const near of relay.open) near.destroy();
    await expect.poll(() => prompts).toBe(2);
    dovecot.deliver(...photo("09:00", "b"));
    expect([await poll(), logins(), relay.open.size]).toEqual([["b"], 2, 1]);
    watching.abort();
    await expect.poll(() => relay.open.size).toBe(0);
  });
});
