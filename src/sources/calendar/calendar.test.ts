import { describe, expect, test } from "vitest";
import { listening } from "../../../test/listening.ts";
import { calendarOf, noRadicale, realRadicale } from "../../../test/peers/radicale.ts";
import { standInServer } from "../../../test/stand-ins.ts";
import { calendarAccountAt } from "../../settings/accounts.ts";
import { entriesStarting } from "../../store/heard/calendar.ts";
import { checkCalendar } from "./account.ts";
import { mayHaveLogin } from "./request.ts";

const recital = { id: "recital", title: "Piano recital & tea", start: "20260307T200000Z", end: "20260307T210000Z" };
const weekly = { id: "standup", title: "Standup", start: "20260106T150000Z", end: "20260106T153000Z" };
const standup = { ...weekly, more: "RRULE:FREQ=WEEKLY;UNTIL=20260311T000000Z\n" };
const network = { fetch, clock: () => Date.parse("2026-03-02T15:00Z") };
const titlesAt = async (url) => (await checkCalendar(calendarAccountAt(url), network, "UTC")).map(({ title }) => title);
const standing = async ({ store }) =>
  (await entriesStarting(store, { since: 0, until: 2e12 })).flatMap(({ title, cancelled }) => (cancelled ? [] : title));

describe.skipIf(noRadicale)("with a real Radicale", () => {
  test("the calendars are found from the server's address, the user's or their own", async () => {
    const radicale = await realRadicale();
    await radicale.put(recital);
    await radicale.put(standup, "work");
    for (const path of ["", "/dana"])
      expect((await titlesAt(radicale.url + path)).sort()).toEqual([recital.title, "Standup", "Standup"]);
    expect(await titlesAt(`${radicale.url}/dana/home/`)).toEqual([recital.title]);
    await expect(titlesAt(radicale.url.replace("k4", "no"))).rejects.toThrow("refused the user name or password");
  });

  test("an entry that vanishes is cancelled, which ends its conflict; a server that is down cancels nothing", async () => {
    const radicale = await realRadicale();
    await radicale.put(recital);
    await radicale.put(standup, "work");
    const dana = await listening({ calendarUrl: radicale.url });
    await radicale.stop();
    await dana.advanceTo("2026-03-02T09:05");
    expect(await standing(dana)).toEqual(["Standup", recital.title, "Standup"]);
    await dana.receives({ from: "Jo", text: "The piano recital is on Saturday March 7 at 4pm." });
    await radicale.start();
    await radicale.remove("recital");
    await dana.advanceTo("2026-03-02T09:30");
    expect(await standing(dana)).toEqual(["Standup", "Standup"]);
    expect(await dana.noticings()).toMatchObject([{ kind: "conflict", settled: { how: "resolved" } }]);
    expect(await dana.told()).toEqual([]);
  });
});

describe("a subscription", () => {
  test.each([
    ["cut short", { body: calendarOf(recital).slice(0, 60) }],
    ["not a calendar", { body: "<html>Sign in</html>" }],
    ["HTTP 404", { code: 404 }],
    ["HTTP 503", { code: 503 }],
  ])("that is %s cancels nothing, and is told once without its secret address", async (why, broken) => {
    const server = await standInServer(() => (server.requests.length === 1 ? { body: calendarOf(recital) } : broken));
    const dana = await listening({ calendarUrl: `${server.url}/private-k3y/basic.ics` });
    await dana.advanceTo("2026-03-02T15:00");
    expect(await standing(dana)).toEqual([recital.title]);
    expect(await dana.told()).toMatchObject([{ origin: "health", text: expect.stringContaining(why) }]);
    expect(JSON.stringify(await dana.told())).not.toContain("k3y");
  });

  test("obeys a 429's wait", async () => {
    const server = await standInServer(() => ({ code: 429, headers: { "retry-after": "3600" } }));
    const dana = await listening({ calendarUrl: `${server.url}/a.ics` });
    await dana.advanceTo("2026-03-02T09:59");
    expect(server.requests).toHaveLength(1);
    await dana.advanceTo("2026-03-02T10:00");
    expect(server.requests).toHaveLength(2);
  });

  test("is followed to another server, without its password", async () => {
    const other = await standInServer(() => ({ body: calendarOf(recital) }));
    const first = await standInServer(() => ({ code: 302, headers: { location: `${other.url}/b.ics` } }));
    expect(await titlesAt(`${first.url.replace("//", "//dana:pw@")}/a.ics`)).toEqual([recital.title]);
    expect([first, other].map(({ requests }) => "authorization" in requests[0].headers)).toEqual([true, false]);
  });
});

test.each([
  ["https://p42-caldav.example.com/", true],
  ["https://eu.caldav.example.com/", true],
  ["http://caldav.example.com/", false],
  ["https://other.example.com/", false],
  ["https://caldav.example.com.example.net/", false],
])("may %s have the password for caldav.example.com? %s", (next, may) => {
  expect(mayHaveLogin(new URL("https://caldav.example.com"), new URL(next))).toBe(may);
});
