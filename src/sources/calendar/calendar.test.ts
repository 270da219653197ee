import { describe, expect, test } from "vitest";
import { listening } from "../../../test/listening.ts";
import { calendarOf, noRadicale, realRadicale } from "../../../test/peers/radicale.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { standInServer } from "../../../test/stand-ins.ts";
import { sourcesFrom } from "../../run/daemon/source-edges.ts";
import { calendarAccountAt } from "../../settings/accounts.ts";
import { settingsFrom } from "../../settings/load.ts";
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

  test("is asked for by Insula's name", async () => {
    const server = await standInServer(() => ({ body: calendarOf(recital) }));
    await titlesAt(`${server.url}/a.ics`);
    expect(server.requests[0].headers["user-agent"]).toMatch(/^Insula\/\d/);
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

describe("a calendar that leaves the settings", () => {
  const dentist = { id: "dentist", title: "Dentist", start: "20260309T200000Z", end: "20260309T210000Z" };
  const SERVED = { a: [recital, dentist], b: [dentist], c: [recital] };

  async function addresses() {
    const server = await standInServer(({ url }) => ({ body: calendarOf(...SERVED[url[1]]) }));
    return (names) => [...names].map((name) => `${server.url}/${name}.ics`);
  }

  test.each([
    ["was the only one", "a", "", []],
    ["gives way to another on its server", "a", "b", [dentist.title]],
    ["came before one that shares an entry", "ab", "b", [dentist.title]],
    ["came after one that shares an entry", "ba", "b", [dentist.title]],
  ])("and %s takes its entries and their conflicts with it", async (_, before, after, left) => {
    const urls = await addresses();
    const dana = await listening({ calendarUrl: urls(before) });
    const set = async (names) => {
      const config = settingsFrom({ tz: "America/Chicago", calendarUrl: urls(names) });
      Object.assign(dana.world.mind, { listeners: await sourcesFrom(config, network) });

      dana.world.sleepUntil(dana.world.now);
    };
    await dana.receives({ from: "Jo", text: "The piano recital is on Saturday March 7 at 4pm." });
    await set(after);
    await dana.advanceTo("2026-03-02T09:20");
    await dana.receives({ from: "Al", text: "The piano recital is on Saturday March 7 at 4pm." });
    await dana.advanceTo("2026-03-02T09:40");
    expect(await standing(dana)).toEqual(left);
    expect(await dana.noticings()).toMatchObject([{ kind: "conflict", settled: { how: "resolved" } }]);
    expect(await dana.told()).toEqual([]);

    await set(before);
    await dana.advanceTo("2026-03-02T09:45");
    expect(await standing(dana)).toEqual([recital.title, dentist.title]);
  });

  test("while Insula is stopped has no entries once it has started", async () => {
    const urls = await addresses();
    const start = "2026-03-02T09:00:00-06:00";
    const first = await runningDaemon({ start, env: { INSULA_CALENDAR_URL: urls("c")[0] } });
    await expect.poll(() => first.daemon.mind.look(standing)).toEqual([recital.title]);
    await first.stop();
    const second = await runningDaemon({ start, home: first.home });
    expect(await second.daemon.mind.look(standing)).toEqual([]);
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
