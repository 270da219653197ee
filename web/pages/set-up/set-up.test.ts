import { expect } from "vitest";
import { DAY, MINUTE } from "../../../src/events/time.ts";
import { browserTest, phoneFor, signedIn } from "../../../test/browser.ts";
import { inNewHome } from "../../../test/command-line.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { noNtfy, realNtfy } from "../../../test/peers/ntfy.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { spawned } from "../../../test/running-fleet.ts";
import { standInServer } from "../../../test/stand-ins.ts";

const mail = (from, to, at, subject, text) =>
  `From: ${from}\r\nTo: ${to}\r\nSubject: ${subject}\r\nMessage-ID: <${at}@example.com>\r\n` +
  `Date: ${new Date(at).toUTCString()}\r\n\r\n${text}\r\n`;

const [DANA, RENEE] = ["Dana <dana@example.com>", "Renee <renee@example.com>"];

/** Someone at the page, whose every answer and tap is counted. */
function ownerAt({ page, barriers }) {
  const owner = {
    steps: 0,
    /** With no text, it takes what is offered. */
    async answers(label, text) {
      const field = page.getByLabel(label);
      await field.waitFor();
      await page.locator("form.step[aria-busy=false]").waitFor();
      if (text !== undefined) await field.fill(text);
      await field.press("Enter");
      owner.steps += 1;
    },
    async taps(name, within = page) {
      await within.getByRole("button", { name }).or(within.getByRole("link", { name })).click();
      owner.steps += 1;
    },
    async reads(text) {
      await page.getByText(text).first().waitFor({ timeout: 60_000 });
      expect(await barriers()).toEqual([]);
    },
  };
  return owner;
}

browserTest(
  "from an empty home and with no terminal, an urgent mail in a subfolder reaches the phone",
  { skip: noDovecot || noNtfy, timeout: 180_000 },
  async () => {
    const [dovecot, ntfy] = [await realDovecot(undefined, { tls: true }), await realNtfy()];
    const lands = (box, at, from, to, ...words) => dovecot.deliver(mail(from, to, at, ...words), at, box);
    lands("Sent", Date.now() - 9 * DAY, DANA, RENEE, "Keys", "Thanks for holding on to the spare key!");
    lands(
      "INBOX",
      Date.now() - 5 * DAY,
      "Sam <sam@example.com>",
      DANA,
      "Venue",
      "Dana, which venue do you prefer for the party?",
    );
    for (const box of ["Home", "Home.Neighbours", "Lists"]) dovecot.make(box);
    const { home, insula } = inNewHome();
    const daemon = spawned({ INSULA_HOME: home, INSULA_PORT: "0", NODE_EXTRA_CA_CERTS: dovecot.authority }, "start");
    const { url } = await daemon.said("ready");
    const phone = await phoneFor(url);
    const { page } = phone;
    await page.goto((await insula("open")).stdout.trim());
    const dana = ownerAt(phone);

    await dana.reads("Nothing to read yet.");
    await dana.taps("Set Insula up");
    await dana.answers("What do people call you", "Dana");
    await dana.answers("Your mail addresses", "dana@example.com");
    await dana.answers("Your time zone");

    await dana.answers("The mailbox's address");
    await dana.answers("Its IMAP server", `127.0.0.1:${dovecot.port}`);
    await dana.answers("Its user name");
    await dana.answers("Its password", dovecot.password);
    await dana.reads("Any folders to leave out?");
    await dana.taps("Continue");
    await dana.reads("1 mail in the inbox, and 3 other folders");
    await dana.taps("Skip this step");
    await dana.reads("Beeper's access token");
    await dana.taps("Skip this step");

    await dana.reads("How should Insula reach you");
    await dana.taps(/^ntfy/);
    await dana.answers("The server and topic", ntfy.url);
    await dana.answers("Buttons need a web address");
    await page.getByRole("img", { name: "The link as a QR code" }).waitFor();
    await dana.reads("Once you have subscribed");
    await dana.taps("Send a test push");
    await dana.reads("Did it arrive?");
    expect(await ntfy.messages()).toMatchObject([{ message: expect.stringContaining("This is Insula") }]);
    await dana.taps("Yes");
    await dana.reads("Send notes to your phone?");
    await dana.taps("No");
    await dana.reads("Use a language model?");
    await dana.taps(/^No model/);
    await dana.reads("See what it would have said");
    await dana.taps("Yes");
    await dana.reads("Sam is waiting for you");
    await dana.taps(/^Notice/);
    await dana.reads("I am listening.");
    expect(dana.steps).toBe(20);

    // The gate lets even this settle for five minutes from when it was written.
    const leak = "Dana, water is pouring out from under your front door. Please come home right now!";
    dovecot.deliver(
      mail(RENEE, DANA, Date.now() - 6 * MINUTE, "Leak at your flat", leak),
      Date.now(),
      "Home.Neighbours",
    );
    // Only the inbox tells of new mail at once, so this spares the test a wait for the next poll.
    lands("INBOX", Date.now(), RENEE, DANA, "Photos", "Here are the photos from the summer.");
    await expect.poll(ntfy.messages, { timeout: 100_000, interval: 500 }).toContainEqual(
      expect.objectContaining({
        priority: 4,
        message: expect.stringMatching(/Renee needs you|Something needs you now/),
      }),
    );
    expect(JSON.stringify(daemon.lines)).not.toContain("s3cret");
  },
);

browserTest(
  "Settings names a wrong answer and keeps what was typed, then tests, mends and removes",
  { skip: noDovecot },
  async () => {
    const dovecot = await realDovecot();
    let calendarIs = "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n";
    const calendar = await standInServer(() => ({ body: calendarIs }));
    const daemon = await runningDaemon({ env: { INSULA_PROACTIVITY: "notice" } });
    const phone = await signedIn(daemon, "settings");
    const { page } = phone;
    const dana = ownerAt(phone);
    await dana.taps("Add a mailbox");
    await dana.answers("The mailbox's address", "dana@");
    await dana.reads("Write it like dana@example.com.");
    await dana.answers("The mailbox's address", "dana@example.com");
    await dana.answers("Its IMAP server", `127.0.0.1:${dovecot.port}`);
    await dana.answers("Its user name");
    await dana.answers("Its password", "mistyped");
    await dana.reads("does not speak TLS on port");
    await dana.answers("Its IMAP server", `imap://127.0.0.1:${dovecot.port}`);
    await dana.reads("refused the user name or password");
    const typed = await page.locator(".step input").evaluateAll((fields) => fields.map(({ value }) => value));
    expect(typed).toEqual(["dana@example.com", `imap://127.0.0.1:${dovecot.port}`, "dana@example.com", "mistyped"]);
    await dana.answers("Its password", dovecot.password);
    await dana.reads("Logged in to dana@example.com");

    await dana.taps("Add a calendar");
    await page.getByLabel("The calendar's address").waitFor();
    // The daemon forgets the step, as at a restart.
    await daemon.post("/api/set-up/runs", { step: "owner" });
    await dana.answers("The calendar's address", `${calendar.url}/home.ics`);
    await dana.reads("The calendar has 0 entries");
    const row = page.getByRole("listitem").filter({ hasText: "calendar at" });
    calendarIs = "<html>";
    await dana.taps("Test", row);
    await dana.reads("gives a page, not a calendar");
    await dana.taps("Cancel");
    await daemon.world.pass(20 * MINUTE);
    await dana.taps("Mend", row);
    calendarIs = "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n";
    await dana.answers("The calendar's address", `${calendar.url}/new.ics`);
    await dana.reads("The calendar has 0 entries");
    expect(daemon.daemon.config.calendarUrl).toEqual([{ url: `${calendar.url}/new.ics` }]);
    await dana.taps("Remove", row);
    await dana.taps("Remove? Tap again", row);
    await row.waitFor({ state: "detached" });
    expect(daemon.daemon.config).toMatchObject({ calendarUrl: [], imapUrl: [{ user: "dana@example.com" }] });
  },
);

browserTest("a replay leads into set-up, and Web Push goes on to a code that signs the phone in", async () => {
  const daemon = await runningDaemon({ env: { INSULA_OWNER_CHANNEL: "push" } });
  const phone = await signedIn(daemon, "replay");
  const dana = ownerAt(phone);
  const entry = "BEGIN:VEVENT\nUID:1\nDTSTAMP:20260301T000000Z\nDTSTART:20260303T150000Z\nSUMMARY:Vet\nEND:VEVENT";
  const buffer = Buffer.from(`BEGIN:VCALENDAR\n${entry}\nEND:VCALENDAR`);
  await phone.page.locator("input[type=file]").setInputFiles({ name: "Home.ics", mimeType: "text/plain", buffer });
  await dana.reads("1 on the calendar");
  await dana.taps("Set Insula up");
  await dana.reads("Who are you?");
  await phone.page.goto(`${daemon.url}/#/set-up/channel`);
  await dana.taps(/^Insula's own app/);
  await dana.answers("Notifications need a web address", "https://insula.example.com");
  await dana.reads(/^https:\/\/insula.example.com\/#\/sign-in\//);
  await dana.reads("Off for this device.");
});
