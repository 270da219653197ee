import { expect, test } from "vitest";
import { runningDaemon } from "../../test/running-daemon.ts";

test("every refusal has a code beside its sentence, and a wrong field is named in words", async () => {
  const { call, post } = await runningDaemon({ env: { INSULA_DAILY_WAKES: "0" } });
  const answers = [
    await call("GET", "/api/today", undefined, { authorization: "Bearer wrong" }),
    await call("GET", "/api/today", undefined, { origin: "https://other.example" }),
    await call("GET", "/api/nothing"),
    await call("GET", "/press/ticket"),
    await post("/press/ticket"),
    await post("/api/offers/none", { choice: "accept" }),
    await post("/api/care", "{"),
    await post("/api/events", Array(5001).fill({})),
    await post("/api/mind/wake"),
  ];
  expect(answers.map(({ code, body }) => `${code} ${body.code}`)).toEqual([
    "401 unauthorized",
    "403 foreign_origin",
    "404 not_found",
    "405 wrong_method",
    "403 bad_signature",
    "404 not_found",
    "400 invalid",
    "413 too_large",
    "429 wakes_spent",
  ]);
  expect((await post("/api/care", { title: " " })).body).toEqual({
    code: "invalid",
    error: "title must not be empty. slots is missing.",
    fields: [
      { field: "title", problem: "must not be empty" },
      { field: "slots", problem: "is missing" },
    ],
  });
});
