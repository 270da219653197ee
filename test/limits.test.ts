import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, statSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { allNoticings } from "../src/store/noticed/noticings.ts";
import { folderOf, mail, mbox } from "./files.ts";
import { withMind } from "./model-server.ts";
import { runningDaemon } from "./running-daemon.ts";

const [KIB, MIB] = [2 ** 10, 2 ** 20];
const at = "2026-03-02T17:00:00Z";
const line = (id, text = "Lovely.") => ({ id: `${id}`, at, source: "sms", thread: "sam", from: "sam", text });
const filled = (bytes, words = "Dana, can you send the form by Friday? ") => "".padEnd(bytes, words);
const refusal = (limit) => ({ code: 413, body: { code: "too_large", error: expect.stringContaining(limit) } });

describe("a request", () => {
  test("may hold 8 MiB, 5,000 events and 256 KiB in one text, and no more", async () => {
    const { post, get } = await runningDaemon();
    expect((await post("/api/events", JSON.stringify(line("padded")).padEnd(8 * MIB))).code).toBe(202);
    expect(
      (
        await post(
          "/api/events",
          Array.from({ length: 5000 }, (_, id) => line(id)),
        )
      ).code,
    ).toBe(202);
    expect(await post("/api/events", Array(1_000_000).fill({}))).toEqual(refusal("5,000 events"));
    expect(await post("/api/events", line("long", filled(7 * MIB)))).toEqual(refusal("256 KiB"));
    expect((await get("/api/messages?limit=1")).total).toBe(5001);
  });

  test("with a text of 256 KiB is kept whole, and noticed", async () => {
    const { post, get, daemon } = await runningDaemon({ env: { INSULA_PROACTIVITY: "notice", INSULA_OWNER: "Dana" } });
    await post("/api/events", line("long", filled(256 * KIB)));
    const [{ text }] = (await get("/api/messages")).items;
    expect([text.length, (await daemon.mind.look(({ store }) => allNoticings(store))).length]).toEqual([256 * KIB, 1]);
  });

  test.each([
    ["/api/events", { "content-length": 10_000 * MIB }],
    ["/api/events", {}],
    ["/mcp", {}],
    ["/twilio", {}],
  ])("to %s that has no end is refused long before it could be read: %o", async (path, headers) => {
    const { url, token, get } = await runningDaemon();
    const sending = request(url + path, { method: "POST", headers: { authorization: `Bearer ${token}`, ...headers } });
    const answered = once(sending, "response");
    let [sentMib, answer] = [0];
    for (; !answer && sentMib < 100; sentMib += 1)
      answer = await Promise.race([
        answered,
        new Promise((sent) => sending.write(Buffer.alloc(MIB, 32), () => sent())),
      ]);
    sending.destroy();
    expect(answer?.[0].statusCode).toBe(413);
    expect(await get("/healthz")).toEqual({ ok: true });
  });
});

describe("a file", () => {
  const REPORTER = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

  /** `holeMib` of zeros, which take no room on disk, lie between the two parts. */
  function read(first, holeMib = 0, last = "") {
    const path = join(folderOf({ file: first }), "file");
    truncateSync(path, statSync(path).size + holeMib * MIB);
    appendFileSync(path, last);
    const args = ["--import", REPORTER, "dist/cli.js", "read", path, "--json", "--tz", "UTC"];
    const { stdout, stderr } = spawnSync(process.execPath, args, {
      encoding: "utf8",
      maxBuffer: 8 * MIB,
      timeout: 55_000,
    });
    const [peakKib, ...said] = stderr.trim().split("\n").reverse();
    return { events: stdout.split("\n").filter(Boolean).map(JSON.parse), said, peakMib: peakKib / KIB };
  }

  test("keeps a text of 256 KiB whole, and cuts and marks a far longer one", () => {
    const { events } = read(
      mbox(mail({}, filled(256 * KIB, "word ")), mail({}, filled(8 * MIB, `${"word ".repeat(15)}\n`))),
    );
    expect(events[0].text).toBe(filled(256 * KIB, "word "));
    expect(events[1].text).toMatch(/\[cut at 256 KiB]$/);
    expect(Buffer.byteLength(events[1].text)).toBeLessThanOrEqual(256 * KIB);
  });

  test("gives the words of a mail of just under 64 MiB", () => {
    const attachment = filled(64 * MIB - KIB, `${"QUJD".repeat(19)}\n`);
    const body = `--b\n\nSee the film.\n--b\nContent-Type: video/mp4\nContent-Transfer-Encoding: base64\n\n${attachment}\n--b--`;
    const { events, peakMib } = read(mbox(mail({ "Content-Type": "multipart/mixed; boundary=b" }, body)));
    expect(events).toMatchObject([{ text: "See the film." }]);
    expect(peakMib).toBeLessThan(1024);
  });

  test.each([
    ["a mailbox", mbox(mail()), `\n${mbox(mail({}, "Next"))}`],
    ["JSON Lines", JSON.stringify(line(1)), `\n${JSON.stringify(line(2, "Next"))}`],
  ])("that is %s is streamed: a record of 512 MiB is skipped without being held", (_, first, last) => {
    const { events, said, peakMib } = read(first, 512, last);
    expect({ events, said }).toMatchObject({ events: [{ text: "Next" }], said: [expect.stringContaining("64 MiB")] });
    expect(peakMib).toBeLessThan(512);
  });

  test.each([
    ["FREQ=DAILY;COUNT=5000", []],
    ["FREQ=HOURLY;COUNT=1000000000", [expect.stringContaining("5,000")]],
  ])("gives 5,000 occurrences of %s", (rule, warnings) => {
    const entry = ["UID:a", "DTSTART:20260302T090000Z", `RRULE:${rule}`].join("\n");
    const { events, said, peakMib } = read(`BEGIN:VCALENDAR\nBEGIN:VEVENT\n${entry}\nEND:VEVENT\nEND:VCALENDAR\n`);
    expect([events.length, said]).toEqual([5000, warnings]);
    expect(peakMib).toBeLessThan(512);
  });
});

test("a turn may use its 30th round to answer, and one that would never end is stopped there", async () => {
  let rounds = 29;
  const searching = { calls: [["messages", { action: "search" }]], usage: { input: 10, output: 1 } };
  const dana = await withMind(({ results }) => (results.length < rounds ? searching : { text: "Found it." }));
  expect([await dana.says("Look hard."), dana.asked.length]).toEqual(["Found it.", 30]);
  rounds = Number.POSITIVE_INFINITY;
  await dana.says("Look harder.");
  expect([dana.asked.length, (await dana.turns())[0].detail]).toEqual([60, expect.stringContaining("30 rounds")]);
});
