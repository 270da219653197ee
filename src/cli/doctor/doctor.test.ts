import { expect, test } from "vitest";
import { inNewHome } from "../../../test/command-line.ts";
import { completion, ollama, providerServer } from "../../../test/peers/model-providers.ts";
import { standInServer } from "../../../test/stand-ins.ts";

function userWith(env) {
  const { insula } = inNewHome(env);
  return { insula, findings: async () => JSON.parse((await insula("doctor", "--json")).stdout).findings };
}

test("doctor tries a full-sized turn, and names the cause and the remedy of a model that cannot take it", async () => {
  const model = { INSULA_MODEL: "openai-compatible/qwen3", INSULA_MODEL_PRICE: "0/0" };
  async function found(answer, more) {
    const server = answer && (await providerServer(answer));
    const findings = await userWith({ ...model, ...(server && { INSULA_MODEL_URL: server.url }), ...more }).findings();
    const [{ verdict, says }] = findings.filter(({ about }) => about === "Model");
    return `${verdict} after ${server?.requests.length ?? 0}: ${says}`;
  }
  expect(await found()).toMatch(/^fail after 0.*INSULA_MODEL_URL/);
  expect(await found(ollama(32_768))).toMatch(/^ok after 2.*full-sized turn/);
  expect(await found(ollama(4096))).toMatch(/^fail after 1.*context is too small.*OLLAMA_CONTEXT_LENGTH=32768/);
  expect(await found((body) => completion(body, { deltas: [{ content: "Hi" }] }))).toMatch(/^warn.*called no tool/);
  const capped = { INSULA_MODEL_PRICE: "3/15", INSULA_DAILY_CAP_USD: "0" };
  expect(await found(completion, capped)).toMatch(/^warn after 0.*daily cap/);
});

test("a fleet's operator is told of the server's health, and that a command takes an owner's token", async () => {
  let health: object = { body: { ok: true } };
  const server = await standInServer(({ url }) => (url === "/healthz" ? health : { code: 401 }));
  const { insula, findings } = userWith({
    INSULA_DATABASE_URL: "postgres://insula@db.example.com/insula",
    INSULA_PORT: new URL(server.url).port,
  });
  expect(await findings()).toMatchObject(
    ["Settings", "Privacy", "Server", "Extractor"].map((about) => ({ about, verdict: "ok" })),
  );
  expect((await insula("today")).stderr).toContain("set INSULA_TOKEN to an owner's");

  health = { code: 503, body: { ok: false, problem: "The database cannot be reached." } };
  expect(await findings()).toContainEqual({
    about: "Server",
    verdict: "fail",
    says: "The database cannot be reached.",
  });
});
