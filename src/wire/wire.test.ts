import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { io, scratchFolder, script, standInServer } from "../../test/stand-ins.ts";
import { tryHttp } from "./http.ts";
import { runProgram } from "./program.ts";

const post = (url, more = {}, network = io) => tryHttp(network, { url, body: "{}", limitMs: 5000, ...more });

test.each([
  [200, "sent"],
  [204, "sent"],
  [307, "refused"],
  [401, "refused"],
  [429, "not-sent"],
  [500, "unconfirmed"],
  [503, "unconfirmed"],
])("HTTP %i counts as %s, after one request", async (code, status) => {
  const server = await standInServer(() => ({ code, headers: { location: "/elsewhere" } }));
  expect(await post(server.url)).toMatchObject({ status, code });
  expect(server.requests).toHaveLength(1);
});

test.each([
  ["90", 90_000],
  ["Mon, 02 Mar 2026 12:02:00 GMT", 120_000],
  ["99999999999", 86_400_000],
  ["soon", undefined],
])("a 429 that says to retry after %s gives a wait of %s ms", async (header, waitMs) => {
  const server = await standInServer(() => ({ code: 429, headers: { "retry-after": header } }));
  const attempt = await post(server.url, {}, { fetch, clock: () => Date.parse("2026-03-02T12:00:00Z") });
  expect(attempt.retryAfterMs).toBe(waitMs);
});

test("a request may be made again only when it surely never left", async () => {
  const closed = await standInServer(() => ({}));
  await closed.close();
  const silent = await standInServer(() => {});
  const rude = await standInServer((_, response) => void response.destroy());
  expect(await post(closed.url)).toEqual({ status: "not-sent", detail: "no connection: ECONNREFUSED" });
  expect(await post(silent.url, { limitMs: 50 })).toEqual({ status: "unconfirmed", detail: "no answer in 0.05 s" });
  expect(await post(rude.url)).toMatchObject({ status: "unconfirmed" });
});

test("a password in an address reaches the server, and no secret reaches a failure's detail", async () => {
  const server = await standInServer(({ url }) => ({ code: 403, body: `no entry to ${url}` }));
  const refused = await post(`${server.url.replace("//", "//dana:hunter%402@")}/?key=hunter3`);
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("dana:hunter@2")}`);
  const mistyped = await post(server.url, { headers: { authorization: "Bearer hunter4\nx" } });
  expect([refused.status, mistyped.status]).toEqual(["refused", "refused"]);
  expect(JSON.stringify([refused, mistyped])).not.toContain("hunter");
});

test("an answer that is too long is dropped, and the request still counts as sent", async () => {
  const server = await standInServer(() => ({ body: "x".repeat(2_000_000) }));
  expect(await post(server.url)).toEqual({ status: "sent", code: 200, body: undefined });
});

const run = (command, more = {}) => runProgram({ command, env: io.env, limitMs: 20_000, ...more });

test("a program gets its input and arguments as they are, with no shell to read them", async () => {
  const words = "$(echo a) `echo b`; * é";
  const echo = script("process.stdout.write(process.argv[1]); process.stdin.pipe(process.stdout)", words);
  expect(await run(echo, { input: words })).toMatchObject({ status: "sent", output: words + words });
});

test("a program that is missing never ran, and one that fails may have acted", async () => {
  expect(await run(["no-such-program"])).toMatchObject({ status: "not-sent" });
  const failed = await run(script("process.exit(3)"), { input: "x".repeat(500_000) });
  expect(failed).toMatchObject({ status: "unconfirmed", detail: "exit status 3" });
});

test("a flood of output is not kept", async () => {
  const flood = await run(script("for (const out of [process.stdout, process.stderr]) out.write('x'.repeat(3e6))"));
  expect(flood).toMatchObject({ status: "sent", output: undefined });
  expect(flood.complaint).toHaveLength(2000);
});

test("a program that hangs is stopped with its children, even those that ignore the request", async () => {
  const mark = join(scratchFolder(), "beats");
  const child = `process.on("SIGTERM", () => {}); setInterval(() => fs.appendFileSync(process.argv[1], "."), 10)`;
  const parent = `child_process.spawn(process.execPath, ["-e", ...process.argv.slice(1)], { stdio: "inherit" })`;
  const stop = new AbortController();
  const running = run(script(parent, child, mark), { signal: stop.signal });
  await vi.waitUntil(() => existsSync(mark), 10_000);
  stop.abort();
  expect(await running).toMatchObject({ status: "unconfirmed", detail: "stopped before it finished" });
  const beatsAfterAWhile = async () => {
    await new Promise((resolve) => setTimeout(resolve, 150));
    return readFileSync(mark, "utf8");
  };
  expect(await beatsAfterAWhile()).toBe(await beatsAfterAWhile());
}, 20_000);

test("a program is stopped at its limit", async () => {
  const hung = await run(script("setInterval(() => {}, 1000)"), { limitMs: 100 });
  expect(hung).toMatchObject({ status: "unconfirmed", detail: "stopped after 0.1 s" });
});
