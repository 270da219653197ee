import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { standInServer } from "../../test/stand-ins.ts";
import { mailbox } from "../sources/mail/mailbox.ts";
import { AllowList } from "./allowed.ts";
import { confinedTo } from "./confined.ts";
import { tryHttp } from "./http.ts";

// The list is a pure function: nothing is sent to any address in these two tables.
test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1", "224.0.0.1"],
  ...[
    "::1",
    "::",
    "fe80::1",
    "fd00::1",
    "::ffff:10.0.0.1",
    "::ffff:7f00:1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "::a00:1",
  ],
  "0x7f.1",
])("neither public nor a host's name lets in %s", (address) => {
  expect(new AllowList(["public", "ntfy.example.com"]).allows("ntfy.example.com", 443, address)).toBe(false);
});

test.each([
  [[], "example.com", 443, "93.184.215.14", false],
  [["public"], "example.com", 443, "93.184.215.14", true],
  [["public"], "[2606:2800:21f::1]", 443, undefined, true],
  [["public"], "[::ffff:a00:1]", 443, undefined, false],
  [["public:443"], "example.com", 25, "93.184.215.14", false],
  [["Example.com"], "EXAMPLE.com.", 443, "93.184.215.14", true],
  [["example.com"], "notexample.com", 443, "93.184.215.14", false],
  [["*.example.com"], "a.b.example.com", 443, "93.184.215.14", true],
  [["*.example.com"], "example.com.example.org", 443, "93.184.215.14", false],
  [["10.1.0.0/16"], "agents.example.com", 80, "10.1.9.9", true],
  [["10.1.0.0/16"], "10.2.0.1", 80, undefined, false],
  [["10.1.0.0/16:8080"], "10.1.0.1", 5432, undefined, false],
  [["[fd00::1]:8080"], "[fd00::1]", 8080, undefined, true],
])("%j, asked for %s port %i at %s: %s", (entries, host, port, address, allowed) => {
  expect(new AllowList(entries).allows(host, port, address)).toBe(allowed);
});

test.each(["https://example.com", "localhost", "10.0.0.0/33", "10.1", "*"])("the entry %s is refused", (entry) => {
  expect(() => new AllowList([entry])).toThrow(/INSULA_FLEET_ALLOW holds/);
});

const networkOf = (entries, resolve) => ({ ...confinedTo(new AllowList(entries), resolve), clock: Date.now });
const get = (network, url) => tryHttp(network, { url, limitMs: 10_000 });
const REFUSED = { status: "refused", detail: "the operator has not allowed its address" };

test("a public name that leads to loopback is refused, in any spelling, and one that cannot be allowed is not looked up", async () => {
  const { url, requests } = await standInServer(() => ({}));
  const { port } = new URL(url);
  const resolve = vi.fn(async () => ["127.0.0.1"]);
  const network = networkOf(["hooks.example.com"], resolve);
  for (const host of ["hooks.example.com", "other.example.com", "127.0.0.1", "2130706433", "[::ffff:127.0.0.1]"])
    expect(await get(network, `http://${host}:${port}`), host).toEqual(REFUSED);
  expect([requests, resolve.mock.calls]).toEqual([[], [["hooks.example.com"]]]);
});

test("a connection goes to the address that was checked, and each new one is checked afresh", async () => {
  const { url, requests } = await standInServer(() => ({}));
  const resolve = vi.fn().mockResolvedValueOnce(["127.0.0.2", "127.0.0.1"]).mockResolvedValue(["127.0.0.2"]);
  const network = networkOf(["127.0.0.1"], resolve);
  const named = url.replace("127.0.0.1", "hooks.example.com");
  expect([(await get(network, named)).status, await get(network, named)]).toEqual(["sent", REFUSED]);
  expect([requests.length, resolve.mock.calls.length]).toEqual([1, 2]);
});

test("even a caller that follows redirects cannot leave the list", async () => {
  const barred = await standInServer(() => ({}));
  const allowed = await standInServer(() => ({ code: 307, headers: { location: barred.url } }));
  await expect(networkOf([new URL(allowed.url).host]).fetch(allowed.url)).rejects.toMatchObject({
    cause: { code: "NOT_ALLOWED" },
  });
  expect([allowed.requests.length, barred.requests.length]).toEqual([1, 0]);
});

test("a mailbox is held to the same list", async () => {
  const connected = vi.fn((socket) => socket.destroy());
  const server = createServer(connected);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const account = {
    host: "localhost",
    port: server.address().port,
    security: "none",
    user: "d",
    password: "p",
    folders: [],
  };
  const poll = (entries) =>
    mailbox(account, { zone: "UTC", keepDays: 1 }, networkOf(entries)).poll({
      now: 0,
      signal: AbortSignal.timeout(10_000),
    });
  expect(await poll(["public"])).toMatchObject({ status: "failed", detail: REFUSED.detail, needsOwner: true });
  expect(connected).not.toHaveBeenCalled();
  await poll(["127.0.0.1"]);
  expect(connected).toHaveBeenCalledOnce();
});
