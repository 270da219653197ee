import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { io, script, standInServer } from "../../test/stand-ins.ts";
import { pollOnce } from "../mind/listening/polls.ts";
import { polledSensor } from "./sensor.ts";

const sensorOf = (settings, name = "pending") => polledSensor(name, { everySeconds: 60, ...settings }, io);

async function read(settings) {
  const result = await pollOnce(sensorOf(settings), undefined, 0);
  return result.detail ?? result.events[0].value;
}

test.each([
  ["      3\r\n", undefined, 3],
  ["\uFEFF007", undefined, 7],
  ["80%", undefined, 0.8],
  ['{"value": 0.25}', undefined, 0.25],
  ['[{"id":1},{"id":2}]', undefined, 2],
  ['{"queue":{"waiting":"4"}}', "queue.waiting", 4],
  ['{"items":[]}', "items", 0],
  ["", undefined, "its answer is empty"],
  ["-1", undefined, "its answer is not one number of 0 or more"],
  ["1,200", undefined, "its answer is not one number of 0 or more"],
  ["3 mails from Sam", undefined, "its answer is not one number of 0 or more"],
  ['{"count":3}', undefined, "its answer is not one number of 0 or more; set its field to say where the number is"],
  ['{"count":null}', "count", 'its answer has no number of 0 or more at "count"'],
])("the answer %j, with the field %s, reads as %s", async (body, field, value) => {
  const { url } = await standInServer(() => ({ body }));
  expect(await read({ url, field })).toBe(value);
});

test("a command that fails gives no reading, unless it counted nothing as grep does", async () => {
  expect(await read({ command: script("console.log(0); process.exitCode = 1") })).toBe(0);
  expect(await read({ command: script("console.log(0); console.error('no'); process.exitCode = 1") })).toBe(
    "exit status 1",
  );
  expect(await read({ command: script("console.log(5); process.exitCode = 2") })).toBe("exit status 2");
});

test("an agent sleeps while its polled sensors are calm, and wakes within a minute of a new error", async () => {
  const counts = { pending: 0, errors: 41 };
  const { url, requests } = await standInServer(() => ({ body: counts }));
  const wakes = [];
  const dana = await household({
    start: "2026-03-02T09:00",
    agent: { wake: async (wake) => wakes.push(wake) && { status: "sent" } },
    listeners: [
      sensorOf({ url, field: "pending", token: "t" }),
      sensorOf({ url, field: "errors", total: true }, "errors"),
    ],
  });
  await dana.advanceTo("2026-03-02T09:45");
  expect(wakes).toEqual([]);
  expect(requests[0].headers.authorization).toBe("Bearer t");

  counts.errors = 43;
  await dana.advanceTo("2026-03-02T09:55");
  expect(wakes).toMatchObject([
    { at: dana.instant("2026-03-02T09:46"), signals: [{ reason: "The errors sensor reported 2." }] },
  ]);
});
