import { expect, test } from "vitest";
import { addressOf, calendarAccountAt, MICROSOFT_ISSUER, mailAccountAt } from "./accounts.ts";
import { settingsFrom } from "./load.ts";

test.each([
  ["imaps://dana:pw@mail.example.com", { port: 993, security: "tls", user: "dana", password: "pw" }],
  [
    "imaps://dana@example.com:ab cd@e/f#g?h:%@mail.example.com/",
    { user: "dana@example.com", password: "ab cd@e/f#g?h:%" },
  ],
  [
    "IMAPS://dana%40example.com:p%40ss@Mail.Example.com:1993",
    { host: "mail.example.com", port: 1993, password: "p@ss" },
  ],
  ["imap://dana:pw@mail.example.com", { port: 143, security: "starttls" }],
  ["imap://dana:pw@127.0.0.1.example.com", { security: "starttls" }],
  ["imap://dana:pw@mail.example.com?cleartext=yes", { security: "none" }],
  ["imap://dana:pw@[::1]:1143", { host: "::1", security: "none" }],
  ["imaps://dana:pw@example.com?folder=School&sent=My Mail", { folders: ["School"], sent: "My Mail" }],
  ["imaps://dana:pw@example.com?skip=Lists/R%26D&skip=Entwürfe", { skip: ["Lists/R&D", "Entwürfe"] }],
  ["imap://dana:pw@example.com?client=app", { oauth: { clientId: "app", issuer: MICROSOFT_ISSUER } }],
  ["imaps://dana:pw@example.com/INBOX", { host: "example.com", folders: [] }],
])("the mail account %s is read as it was typed", (address, account) => {
  expect(mailAccountAt(address)).toMatchObject(account);
  expect(mailAccountAt(addressOf(mailAccountAt(address)))).toEqual(mailAccountAt(address));
});

test.each([
  ["webcal://example.com/a.ics", { url: "https://example.com/a.ics" }],
  ["https://example.com:8443/dana@example.com/a.ics", { url: "https://example.com:8443/dana@example.com/a.ics" }],
  [
    "https://dana@example.com:p@ss@dav.example.com/dana@example.com/",
    { url: "https://dav.example.com/dana@example.com/", login: { user: "dana@example.com", password: "p@ss" } },
  ],
  [
    "http://dana:pw@example.com/?cleartext=yes",
    { url: "http://example.com/", login: { user: "dana", password: "pw" } },
  ],
])("the calendar %s is read as it was typed", (address, account) => {
  expect(calendarAccountAt(address)).toEqual(account);
});

test("several accounts are told apart, though a password holds a comma", () => {
  const { imapUrl } = settingsFrom({ imapUrl: "imaps://a:x,y@example.com, imaps://b:z@example.net" });
  expect(imapUrl.map(({ password }) => password)).toEqual(["x,y", "z"]);
});

test.each([
  [{ imapUrl: "https://dana:hunter2@example.com" }, "imaps://user:password@host"],
  [{ imapUrl: "imaps://dana:hunter2" }, "imaps://user:password@host"],
  [{ imapUrl: "imaps://dana:hunter2@example.com?client=app&issuer=http://example.com" }, "must start with https://"],
  [{ calendarUrl: "dana:hunter2@example.com" }, "https://user:password@host"],
  [{ calendarUrl: "http://dana:hunter2@example.com" }, "unencrypted"],
])("%j is refused without quoting it", (given, remedy) => {
  expect(() => settingsFrom(given)).toThrow(remedy);
  expect(() => settingsFrom(given)).not.toThrow("hunter2");
});
