import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { DAY, HOUR, MINUTE, utc } from "../../events/time.ts";
import { subscribe, subscriptions } from "../../store/app/subscriptions.ts";

const linkTo = async (daemon, to) => (await daemon.post("/api/links", { to })).body;
const secretIn = ({ url, script }) => /[\da-f]{64}/.exec(script ?? url)[0];
const bearing = (token) => ({ authorization: `Bearer ${token}` });
const fetchFrom = (daemon, path, headers, method = "GET") =>
  fetch(daemon.url + path, { method, headers: { connection: "close", ...headers } });
const signIn = (daemon, link, headers) =>
  fetchFrom(daemon, "/sign-in", { ...bearing(secretIn(link)), ...headers }, "POST");
const cookieOf = (response) => response.headers.get("set-cookie").split(";")[0];

const question = (id, at) => ({
  id,
  at: utc(at),
  source: "sms",
  thread: id,
  from: `${id}@example.com`,
  fromName: id,
  text: "Can you send me the signed lease?",
});

test("a link signs in once, within ten minutes, and opens nothing by itself", async () => {
  const daemon = await runningDaemon();
  const [link, late] = [await linkTo(daemon, "app"), await linkTo(daemon, "app")];
  expect((await fetchFrom(daemon, "/api/today", bearing(secretIn(link)))).status).toBe(401);
  const both = await Promise.all([signIn(daemon, link), signIn(daemon, link)]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 401]);
  daemon.world.jump(10 * MINUTE);
  expect((await signIn(daemon, late)).status).toBe(401);
});

test("insula open prints a link that signs in, and --sign-out ends that session", async () => {
  const daemon = await runningDaemon();
  const insula = insulaWith({ INSULA_HOME: daemon.home, INSULA_TOKEN: daemon.token });
  const { stdout, stderr } = await insula("open");
  expect(stderr).toContain("set INSULA_PUBLIC_URL");
  const cookie = cookieOf(await signIn(daemon, { url: stdout }));
  expect((await fetchFrom(daemon, "/api/today", { cookie })).status).toBe(200);
  await insula("open", "--sign-out");
  expect((await fetchFrom(daemon, "/api/today", { cookie })).status).toBe(401);
});

test("a session serves only our own pages, outlasts a restart, and is not readable in the store", async () => {
  const env = { INSULA_PUBLIC_URL: "https://insula.example.com" };
  const first = await runningDaemon({ env });
  const link = await linkTo(first, "app");
  expect(link.url).toMatch(/^https:\/\/insula\.example\.com\/#\/sign-in\//);
  const answer = await signIn(first, link, { origin: env.INSULA_PUBLIC_URL });
  expect(answer.headers.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Strict/);
  const cookie = cookieOf(answer);
  await first.stop();
  expect(readFileSync(join(first.home, "insula.db"), "latin1")).not.toContain(cookie.split("=")[1]);

  const daemon = await runningDaemon({ home: first.home, env: { INSULA_PORT: new URL(first.url).port } });
  const today = async (from) => (await fetchFrom(daemon, "/api/today", { cookie, "sec-fetch-site": from })).status;
  expect([await today("same-origin"), await today("same-site"), await today("cross-site")]).toEqual([200, 401, 401]);
  daemon.world.jump(365 * DAY);
  expect(await today("same-origin")).toBe(401);
});

test.each(["a reload", "a restart"])("a new token ends sessions, links and subscriptions at %s", async (how) => {
  const env = { INSULA_TOKEN: undefined };
  const first = await runningDaemon({ env });
  const asOwner = bearing(readFileSync(join(first.home, "token"), "utf8").trim());
  const make = async (to) => (await first.call("POST", "/api/links", { to }, asOwner)).body;
  const [hub, unused] = [await make("hub"), await make("app")];
  const session = cookieOf(await signIn(first, await make("app"))).split("=")[1];
  const device = { endpoint: "https://push.example.com/1", keys: { p256dh: "k", auth: "a" } };
  await first.daemon.mind.change(({ store, now }) => subscribe(store, session, device, now));
  await first.reload();
  expect((await fetchFrom(first, "/api/messages", bearing(session))).status).toBe(200);

  rmSync(join(first.home, "token"));
  await (how === "a reload" ? first.reload() : first.stop());
  const daemon = how === "a reload" ? first : await runningDaemon({ home: first.home, env });
  expect((await fetchFrom(daemon, "/api/messages", bearing(session))).status).toBe(401);
  expect((await fetchFrom(daemon, "/surface/hub", bearing(secretIn(hub)))).status).toBe(401);
  expect((await signIn(daemon, unused)).status).toBe(401);
  expect(await daemon.daemon.mind.look(({ store }) => subscriptions(store))).toEqual([]);
});

test("a surface's token opens that surface alone, shows nobody's words, and ends at sign-out", async () => {
  const daemon = await runningDaemon({ env: { INSULA_PROACTIVITY: "notice" } });
  const now = daemon.world.now();
  const entry = { type: "calendar", id: "c", at: utc(now), title: "Oncology", start: utc(now), end: utc(now + HOUR) };
  await daemon.post("/api/events", [question("Sam", now - 5 * HOUR), entry]);
  await daemon.world.pass(20 * MINUTE);
  const names = ["screen", "hub", "widget"];
  for (const name of names) {
    const token = bearing(secretIn(await linkTo(daemon, name)));
    const feed = await (await fetchFrom(daemon, `/surface/${name}`, token)).text();
    expect(feed).toContain("One note is waiting.");
    expect(feed).not.toMatch(/Sam|lease|Oncology/);
    const others = names.filter((other) => other !== name).map((other) => `/surface/${other}`);
    for (const path of ["/api/today", "/api/live", "/mcp", ...others])
      expect((await fetchFrom(daemon, path, token)).status, `${name} at ${path}`).toBe(401);
    expect((await fetchFrom(daemon, "/sign-in", token, "POST")).status).toBe(401);
    await daemon.post("/api/sign-out", { everywhere: true });
    expect((await fetchFrom(daemon, `/surface/${name}`, token)).status).toBe(401);
  }
});

test("the widget's script draws the feed, with stand-ins for Scriptable", async () => {
  const daemon = await runningDaemon();
  const { script } = await linkTo(daemon, "widget");
  const drawn = [];
  const scriptable = {
    Request: class {
      constructor(url) {
        this.loadJSON = async () => (await fetchFrom(daemon, new URL(url).pathname, this.headers)).json();
      }
    },
    ListWidget: class {
      addText = (text) => drawn.push(text) && {};
      addSpacer() {}
    },
    Color: Object.assign(class {}, { dynamic() {} }),
    Font: Object.assign(class {}, { systemFont() {} }),
    Script: { setWidget() {}, complete() {} },
    config: { runsInWidget: true },
  };
  const run = new (async () => {}).constructor(...Object.keys(scriptable), script);
  await daemon.post("/api/care", { title: "Heart pill", slots: ["20:00"] });
  await run(...Object.values(scriptable));
  await daemon.post("/api/sign-out", { everywhere: true });
  await run(...Object.values(scriptable));
  expect(drawn).toEqual([
    "No notes are waiting.",
    "Something is due on the hub at 20:00.",
    "Insula",
    "This widget was signed out.",
  ]);
});

test("shadow's decisions are listed as silences, and paged without loss when they share a time", async () => {
  const daemon = await runningDaemon({ env: { INSULA_PROACTIVITY: "shadow" } });
  await daemon.post(
    "/api/events",
    ["Ana", "Ben", "Cleo"].map((id) => question(id, daemon.world.now() - 5 * HOUR)),
  );
  await daemon.world.pass(20 * MINUTE);
  const first = await daemon.get("/api/silences?limit=2");
  const second = await daemon.get(`/api/silences?limit=2&before=${encodeURIComponent(first.next)}`);
  expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(3);
  expect(second).toMatchObject({ next: null, items: [{ kind: "waiting" }] });
  expect(second.items[0].decisions.at(-1)).toMatchObject({ action: "note", rule: "worth-a-note" });
  expect((await daemon.call("GET", "/api/silences?before=yesterday")).code).toBe(400);
});

test("a setting that is wrong, fixed by the environment or not the app's changes nothing", async () => {
  const daemon = await runningDaemon({ env: { INSULA_DAILY_WAKES: "10" } });
  const change = (changes) => daemon.call("PATCH", "/api/settings", changes);
  expect((await change({ quietHours: "21:00-06:30" })).body.quietHours).toBe("21:00-06:30");
  for (const wrong of [{ quietHours: "late" }, { dailyWakes: 20 }, { agentUrl: "http://example.com" }])
    expect((await change({ proactivity: "notice", ...wrong })).code).toBe(400);
  await daemon.reload();
  expect((await daemon.get("/api/overview")).settings).toMatchObject({
    proactivity: "off",
    quietHours: "21:00-06:30",
    dailyWakes: 10,
  });
});

test("a dropped file that cannot be read is refused by its own name", async () => {
  const daemon = await runningDaemon();
  const { code, body } = await daemon.post("/api/replay?name=--holiday.jpg", "not an export");
  expect(code).toBe(400);
  expect(body.error).toMatch(/^--holiday\.jpg is not in a format that Insula reads/);
});

test("a replay in the app reads with the owner's extractorFolder", async () => {
  const folder = scratchFolder();
  const daemon = await runningDaemon({ env: { INSULA_EXTRACTOR_FOLDER: folder } });
  const line = { id: "1", at: "2026-03-02T09:00:00Z", source: "sms", thread: "Jo", from: "Jo", text: "Can you call?" };
  for (const path of ["/api/replay", "/api/replay?name=chat.jsonl&owner=Dana"])
    expect((await daemon.post(path, line)).body.error).toContain(`The extractor's model in ${folder} cannot be loaded`);
});

test("an agent that keeps failing makes the mind unwell, on the surfaces too", async () => {
  const daemon = await runningDaemon({ agent: { wake: async () => ({ status: "refused", detail: "HTTP 500" }) } });
  expect((await daemon.get("/api/mind/now")).trouble).toBeNull();
  await daemon.world.pass(2 * HOUR);
  expect((await daemon.get("/api/mind/now")).trouble).toBe("I cannot reach your agent.");
  const feed = await fetchFrom(daemon, "/surface/widget", bearing(secretIn(await linkTo(daemon, "widget"))));
  expect((await feed.json()).title).toBe("I am unwell.");
});
