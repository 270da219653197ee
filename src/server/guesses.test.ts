import { Hono } from "hono";
import { expect, test } from "vitest";
import { runningDaemon, virtualWorld } from "../../test/running-daemon.ts";
import { MINUTE } from "../events/time.ts";
import { silentLog } from "../run/daemon/log.ts";
import { behindToken } from "./guards.ts";
import { limitGuesses } from "./guesses.ts";

test("wrong tokens are turned away after ten in a minute, and the owner is not", async () => {
  const { call, token, world, logged } = await runningDaemon();
  const codeWith = async (given) =>
    (await call("GET", "/api/today", undefined, { authorization: `Bearer ${given}` })).code;
  const codes = [];
  for (let again = 0; again < 15; again += 1) expect(await codeWith("wrong-0")).toBe(401);
  for (let guess = 1; guess <= 12; guess += 1) codes.push(await codeWith(`wrong-${guess}`));
  expect(codes).toEqual([...Array(9).fill(401), 429, 429, 429]);
  expect(await codeWith(token)).toBe(200);
  expect(logged.filter(({ msg }) => msg.includes("wrong tokens"))).toHaveLength(1);
  await world.pass(MINUTE);
  expect(await codeWith("wrong-13")).toBe(401);
});

test("another machine that has spent its guesses learns nothing of a short token, and spends nobody else's", async () => {
  const right = ["short", "long".repeat(8)];
  const app = new Hono()
    .use(limitGuesses({ world: virtualWorld(0), log: silentLog }))
    .use(behindToken(async (token) => (right.includes(token) ? { role: "owner" } : undefined), ["owner"]))
    .get("/", (context) => context.text("in"));
  // No socket is opened: the address is only what the request is said to come from.
  const from = (remoteAddress, token) =>
    app.request("/", { headers: { authorization: `Bearer ${token}` } }, { incoming: { socket: { remoteAddress } } });
  for (let guess = 0; guess < 10; guess += 1) await from("192.0.2.1", `wrong-${guess}`);
  const refused = await from("192.0.2.1", "short");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
  expect([(await from("192.0.2.1", right[1])).status, (await from("192.0.2.2", "short")).status]).toEqual([200, 200]);
});
