import { describe, expect, test } from "vitest";
import { withMind } from "../../test/model-server.ts";
import * as peers from "../../test/peers/model-providers.ts";
import { noticed, scriptedExtractor } from "../../test/scripted-extractor.ts";
import { HOUR } from "../events/time.ts";
import { wakeNow } from "../mind/waking/steer.ts";
import { PROVIDERS } from "../settings/providers.ts";
import { spending } from "../store/mind/ledger.ts";

const { completion, refusing, WORD } = peers;
const FREE = { modelUrl: "http://models.example/v1", modelPrice: "0/0" };

async function on(answer, chosen, settings) {
  const { models, ...server } = await peers.modelsAt(answer, chosen);
  const dana = await withMind(undefined, { ...models, extractor: scriptedExtractor(), settings });
  async function woken() {
    await dana.change(wakeNow);
    return (await dana.thoughts())[0].whatIDid;
  }
  return { ...dana, ...server, woken };
}

const NOTED = [`Left a note: ${WORD}`];

test.for([
  ["openai/gpt-5.5", {}, peers.openAi, "https://api.openai.com/v1/responses"],
  ["openai-compatible/gpt-5.5", { modelUrl: "https://api.openai.com" }, peers.openAi, "api.openai.com/v1/responses"],
  ["openai-compatible/gpt-5-mini", FREE, peers.openAiChat, "/v1/chat/completions"],
  ["openai/my-deployment", FREE, peers.openAiChat, "/v1/chat/completions"],
  ["google/gemini-3.8-flash", {}, peers.gemini, "https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8"],
  ["openai-compatible/gemini-3.8-flash", FREE, peers.geminiChat, "/v1/chat/completions"],
  ["openai-compatible/deepseek-v4-pro", FREE, peers.deepSeek, "/v1/chat/completions"],
  ["openai-compatible/kimi", FREE, peers.deepSeek, "/v1/chat/completions"],
  ["openai-compatible/gpt-oss-120b", FREE, peers.groq, "/v1/chat/completions"],
  ["llama.cpp/default", {}, peers.oldLlamaCpp, "http://127.0.0.1:8080/v1/chat/completions"],
  ["ollama/qwen3", {}, peers.ollama(32_768), "http://127.0.0.1:11434/v1/chat/completions"],
])("a wake on %s gets through both rounds (%#)", async ([model, more, answer, address]) => {
  const dana = await on(answer, { model, ...more });
  expect(await dana.woken()).toEqual(NOTED);
  expect(dana.addresses).toEqual(Array(2).fill(expect.stringContaining(address)));
  expect((await dana.thoughts())[0].why).toBe("It is due.");
});

test("OpenAI is told to keep nothing, and to leave optional fields optional", async () => {
  const dana = await on(peers.openAi, { model: "openai/gpt-5.5" });
  await dana.woken();
  expect(dana.bodies().map(({ store, tools }) => [store, tools[0].strict])).toEqual(Array(2).fill([false, false]));
});

test("DeepSeek takes a conversation's earlier answers", async () => {
  const dana = await on(peers.deepSeek, { model: "openai-compatible/deepseek-v4-pro", ...FREE });
  await dana.says("Hello");
  expect(await dana.says("And now?")).toContain("It is due.");
});

test.for([
  ["google/gemini-3.8-flash", {}, peers.gemini],
  ["openai-compatible/gemini-3.8-flash", { modelUrl: `${PROVIDERS.google.url}/openai` }, peers.geminiChat],
])("%s is charged for its thinking", async ([model, more, answer]) => {
  const dana = await on(answer, { model, ...more });
  await dana.woken();
  expect((await spending(dana.store))[0].usd).toBeCloseTo(2 * (1000 * 0.75 + 750 * 3.75) * 1e-6, 5);
});

test.for([
  ["openrouter/anthropic/claude-sonnet-5.5", {}],
  ["openai-compatible/anthropic/claude-sonnet-5.5", { modelUrl: PROVIDERS.openrouter.url }],
])("%s is cached, and priced so", async ([model, more]) => {
  const dana = await on(peers.openRouter(), { model, ...more });
  expect(await dana.woken()).toEqual(NOTED);
  const [{ inputTokens, cachedTokens, usd }] = await spending(dana.store);
  expect(cachedTokens).toBeGreaterThan(inputTokens * 0.4);
  expect(usd).toBeLessThan(0.8 * (inputTokens * 2 + 100 * 10) * 1e-6);
});

test("a limit that llama.cpp is only told in words is still kept", async () => {
  const call = { function: { name: "tell_owner", arguments: JSON.stringify({ message: "a".repeat(5000) }) } };
  const dana = await on((body) => completion(body, { call }), { model: "llama.cpp/default" });
  await dana.woken();
  const [first, second] = dana.bodies();
  expect(JSON.stringify(first.tools)).toContain("At most 2000 characters.");
  expect(JSON.stringify(first.tools)).not.toMatch(/maxLength|maxItems|"pattern"/);
  expect([second.messages.at(-1).content, await dana.told()]).toEqual([expect.stringContaining("Too big"), []]);
});

test("every suggested model has a price", async () => {
  const paid = Object.entries(PROVIDERS).filter(([, { keysAt }]) => keysAt);
  expect(paid.map(([provider]) => provider)).toContain("anthropic");
  for (const [provider, { model, smallModel }] of paid) {
    const chosen = { model: `${provider}/${model}`, noticerModel: `${provider}/${smallModel}` };
    const { models } = await peers.modelsAt(completion, chosen);
    const usage = { inputTokens: 1000, cachedTokens: 0, writtenTokens: 0, outputTokens: 0, searches: 0 };
    expect(models.model.costUsd(usage)).toBeGreaterThan(models.noticerModel.costUsd(usage));
  }
});

describe("Ollama's context", () => {
  const TOO_SMALL = expect.stringMatching(/^Stopped: the model's context is too small.*OLLAMA_CONTEXT_LENGTH=32768/);

  test.for(["ollama/qwen3", "openai-compatible/qwen3"])(
    "on %s, a cut prompt's answer is not acted on",
    async (model) => {
      const dana = await on(peers.ollama(2048), { model, ...FREE });
      expect([await dana.woken(), await dana.told()]).toEqual([[TOO_SMALL], []]);
    },
  );

  test("a second round that has lost its task is a failure", async () => {
    const roomy = await on(peers.ollama(32_768), { model: "ollama/qwen3" });
    await roomy.woken();
    const [{ inputTokens: bothRounds }] = await spending(roomy.store);
    const dana = await on(peers.ollama(Math.floor(bothRounds / 2)), { model: "ollama/qwen3" });
    expect(await dana.woken()).toEqual([...NOTED, TOO_SMALL]);
  });

  test("a template that leaves the tools out of a second round is no cut", async () => {
    const dana = await on(peers.ollama(32_768, { toolsOnlyAtFirst: true }), { model: "ollama/qwen3" });
    expect(await dana.woken()).toEqual(NOTED);
  });
});

describe("a model that thinks for 6,000 tokens", () => {
  const thinker = (body) =>
    body.max_tokens > 6000
      ? completion(body, { usage: { completion_tokens: 6050 } })
      : completion(body, {
          deltas: [{ reasoning_content: "Hm." }],
          finish: "length",
          usage: { completion_tokens: body.max_tokens },
        });
  const limitsUnder = async (dailyCapUsd) => {
    const dana = await on(thinker, { model: "ollama/qwen3", modelPrice: "0/10" }, { dailyCapUsd });
    const did = await dana.woken();
    expect((await spending(dana.store))[0].usd).toBeLessThanOrEqual(dailyCapUsd);
    return [dana.bodies().map(({ max_tokens }) => max_tokens), did];
  };

  test("is given room from then on", async () => expect(await limitsUnder(5)).toEqual([[4000, 24_000, 24_000], NOTED]));

  test("is given only the room that the cap leaves", async () => {
    expect(await limitsUnder(0.21)).toEqual([[4000, 16_000, 8000], NOTED]);
    expect(await limitsUnder(0.1)).toEqual([[4000], [expect.stringContaining("cut off at the output limit")]]);
  });
});

describe("the speaker", () => {
  const VISIT = { from: "Pipeworks", text: "We'll be at your door at 4pm today." };
  const saying = (content, finish) => (body) => completion(body, { deltas: [{ content }], finish });
  const REASONED = "Noticed: A visit.\nWhy: It is seen to.";

  async function pushesAfter(answer, more) {
    const dana = await on(answer, { model: "openai-compatible/small", ...FREE });
    await noticed(dana, VISIT, { kind: "household", closesAt: dana.world.now + 2 * HOUR, ...more });
    await dana.advanceTo("2026-03-03T16:00");
    return { pushes: dana.pushes.map(({ text }) => text), did: (await dana.thoughts())[0].whatIDid.join(" ") };
  }

  test.for([
    ["refuses", (body) => completion(body, { deltas: [{ refusal: "I can't help." }] }), "the model refused"],
    ["refuses in prose", saying("I'm sorry, I can't help with that."), "neither spoke nor gave a reason"],
    ["says nothing at all", saying(""), "neither spoke nor gave a reason"],
    ["is filtered", saying(REASONED, "content_filter"), "its provider's filter"],
    ["is filtered in the middle of a call", (body) => completion(body, { finish: "content_filter" }), "filter"],
    ["is cut off", saying(REASONED, "length"), "cut off"],
    ["is broken off by its provider", saying(REASONED, "insufficient_system_resource"), "cut short"],
    ["is shown half its prompt", peers.ollama(2048), "context is too small"],
  ])("that %s leaves the word to the template", async ([, answer, journaled]) => {
    expect(await pushesAfter(answer)).toEqual({
      pushes: [expect.stringContaining("Pipeworks")],
      did: expect.stringContaining(journaled),
    });
  });

  test("that Anthropic stops with a refusal leaves the word to the template", async () => {
    const dana = await withMind(() => ({ text: REASONED, stop: "refusal" }), { extractor: scriptedExtractor() });
    await noticed(dana, VISIT, { kind: "household", closesAt: dana.world.now + 2 * HOUR });
    await dana.advanceTo("2026-03-03T16:00");
    expect(dana.pushes).toHaveLength(1);
    expect((await spending(dana.store))[0].usd).toBeCloseTo(0.003);
  });

  test("may choose silence, with a reason, but not of closing travel or a call for help", async () => {
    expect(await pushesAfter(saying(REASONED, "eos"))).toEqual({ pushes: [], did: "Checked it, and said nothing." });
    for (const more of [{ kind: "travel" }, { urgent: true }])
      expect((await pushesAfter(saying(REASONED), more)).pushes).toHaveLength(1);
  });
});

test.for([
  ["google/gemini-3.8-flash", refusing(400, "API key not valid. Please pass a valid API key."), "the key is wrong"],
  ["openai/gpt-5.5", refusing(429, "You exceeded your quota.", { code: "insufficient_quota" }), "out of credit"],
  ["openrouter/anthropic/claude-sonnet-5.5", refusing(400, "x is not a valid model ID"), "no such model"],
  ["openrouter/anthropic/claude-sonnet-5.5", refusing(404, "No endpoints found that support tool use."), "no tools"],
  ["ollama/qwen", refusing(404, "model 'qwen' not found"), "ollama pull"],
  ["ollama/gemma", refusing(400, "registry.ollama.ai/library/gemma:latest does not support tools"), "ollama show"],
  ["llama.cpp/default", refusing(500, "tools param requires --jinja flag"), "start llama-server with --jinja"],
  ["llama.cpp/default", refusing(400, "the request exceeds the available context size"), "--ctx-size 32768"],
])("%s's refusal is put as a cause and a remedy, and is not tried again (%#)", async ([model, refusal, advice]) => {
  const dana = await on(() => refusal, { model });
  expect(await dana.woken()).toEqual([expect.stringMatching(new RegExp(`^Stopped: .*${advice}`))]);
});
