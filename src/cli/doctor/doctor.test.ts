import { expect, test } from "vitest";
import { inNewHome } from "../../../test/command-line.ts";
import { standInServer } from "../../../test/stand-ins.ts";

function userWith(env) {
  const { insula } = inNewHome(env);
  return { insula, findings: async () => JSON.parse((await insula("doctor", "--json")).stdout).findings };
}

test("a model that would stop a start fails doctor, and a whole one is not called", async () => {
  const server = await standInServer(() => ({ code: 500 }));
  const model = { INSULA_MODEL: "openai-compatible/small", INSULA_MODEL_PRICE: "0/0" };
  expect(await userWith(model).findings()).toContainEqual({
    about: "Model",
    verdict: "fail",
    says: expect.stringContaining("INSULA_MODEL_URL"),
  });
  expect(await userWith({ ...model, INSULA_MODEL_URL: server.url }).findings()).toContainEqual(
    expect.objectContaining({ about: "Model", verdict: "ok" }),
  );
  expect(server.requests).toEqual([]);
});

test("a fleet's operator is told of the server's health, and that a command takes an owner's token", async () => {
  let health: object = { body: { ok: true } };
  const server = await standInServer(({ url }) => (url === "/healthz" ? health : { code: 401 }));
  const { insula, findings } = userWith({
    INSULA_DATABASE_URL: "postgres://insula@db.example.com/insula",
    INSULA_PORT: new URL(server.url).port,
  });
  expect(await findings()).toMatchObject(["Settings", "Privacy", "Server", "Extractor"].map((about) => ({ about, verdict: "ok" })));
  expect((await insula("today")).stderr).toContain("set INSULA_TOKEN to an owner's");

  health = { code: 503, body: { ok: false, problem: "The database cannot be reached." } };
  expect(await findings()).toContainEqual({
    about: "Server",
    verdict: "fail",
    says: "The database cannot be reached.",
  });
});
