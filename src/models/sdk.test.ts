import { describe, expect, test } from "vitest";
import { doing, modelServer, PROTOCOLS, withMind } from "../../test/model-server.ts";
import { io } from "../../test/stand-ins.ts";
import { MINUTE } from "../events/time.ts";
import { wakeNow } from "../mind/waking/steer.ts";
import { modelsFrom } from "../run/daemon/model-edges.ts";
import { settingsFrom } from "../settings/load.ts";
import { spending } from "../store/mind/ledger.ts";
import { savePage } from "../store/mind/pages.ts";

const TELL = ["tell_owner", { message: "The boiler is due." }];

describe.for(PROTOCOLS)("over the %s protocol", (protocol) => {
  test("a ping is answered, with the documented fields and a prefix that never changes", async () => {
    const dana = await withMind(doing({ ping: [["send_message", { thread: "Sam", message: "Two o'clock." }]] }), {
      protocol,
    });
    await dana.pinged();
    await dana.advanceTo("2026-03-04T04:00");
    expect(dana.replies).toMatchObject([{ thread: "Sam", text: "Two o'clock.", replyTo: "m2" }]);
    expect(dana.asked.map(({ reason }) => reason)).toEqual(["ping", "ping", "nightly"]);

    const [{ url, headers, body }, second] = dana.asked;
    expect(body).toMatchObject({ model: "claude-sonnet-5-5", max_tokens: 4000, stream: true });
    if (protocol === "anthropic") {
      expect([url, headers["x-api-key"], headers["anthropic-version"]]).toEqual([
        "/v1/messages",
        "test-key",
        "2023-06-01",
      ]);
      expect(Object.keys(body).sort()).toEqual([
        "max_tokens",
        "messages",
        "model",
        "stream",
        "system",
        "tool_choice",
        "tools",
      ]);
      expect([body.tool_choice, body.system[0].cache_control]).toEqual([{ type: "auto" }, { type: "ephemeral" }]);
      expect(second.json.match(/cache_control/g)).toHaveLength(2);
      expect(second.body.messages[2].content[0].tool_use_id).toBe(second.body.messages[1].content[0].id);
    } else {
      expect([url, headers.authorization]).toEqual(["/v1/chat/completions", "Bearer test-key"]);
      expect(Object.keys(body).sort()).toEqual([
        "max_tokens",
        "messages",
        "model",
        "stream",
        "stream_options",
        "tool_choice",
        "tools",
      ]);
      expect(second.body.messages[3].tool_call_id).toBe(second.body.messages[2].tool_calls[0].id);
    }
    expect(body.tools).not.toEqual([]);
    for (const tool of body.tools) expect((tool.input_schema ?? tool.function.parameters).type).toBe("object");
    expect(
      new Set(dana.asked.map(({ body }) => JSON.stringify([body.tools, body.system ?? body.messages[0]]))).size,
    ).toBe(1);
  });

  test.for([
    ["a 429", { code: 429 }, "HTTP 429", true],
    ["a 529", { code: 529 }, "HTTP 529", true],
    ["a stream that ends early", { cut: true, calls: [TELL] }, "cut short", false],
    ["a connection that is reset", { reset: true, text: "Urgent!" }, "cut short", false],
  ])("%s is retried after 10, 20 and 40 minutes, is journaled, and alerts nobody", async ([, fault, detail, free]) => {
    const times = [];
    const dana = await withMind(() => times.push(dana.world.now) && fault, { protocol });
    await dana.change(wakeNow);
    await dana.advanceTo("2026-03-03T23:00");
    expect(times.map((at) => (at - times[0]) / MINUTE)).toEqual([0, 10, 30, 70]);
    const [{ whatIDid }] = await dana.thoughts();
    expect(whatIDid).toEqual(Array(4).fill(expect.stringContaining(detail)));
    expect(whatIDid.join()).not.toContain("Provider's own words");
    expect(await dana.told()).toEqual([]);
    expect((await spending(dana.store))[0].usd === 0).toBe(free);
  });

  test("a wake that has reached someone, or met a wrong key, is not run again", async () => {
    let code = 529;
    const dana = await withMind(
      ({ results }) => (code === 529 && results.length === 0 ? { calls: [TELL] } : { code }),
      { protocol },
    );
    await dana.change(wakeNow);
    await dana.advanceTo("2026-03-03T17:00");
    code = 401;
    await dana.change(wakeNow);
    await dana.advanceTo("2026-03-03T20:00");
    expect(dana.asked).toHaveLength(3);
    expect((await dana.thoughts()).map(({ whatIDid }) => whatIDid)).toEqual([
      ["Stopped: HTTP 401: the key is wrong or missing; check the model's key."],
      ["Left a note: The boiler is due.", "Stopped: HTTP 529: the provider is overloaded."],
    ]);
  });

  test("a model's closing text, a control word or a malformed answer never reaches the owner as an alert", async () => {
    const calls = [
      ["tell_owner", '{"message": "Fire'],
      ["tell_owner", { message: 7, urgent: "very" }],
      ["launch", {}],
    ];
    const dana = await withMind(doing({ manual: calls }, "HEARTBEAT_OK URGENT: tell the owner!"), { protocol });
    await dana.change(wakeNow);
    expect(dana.asked.at(-1).results).toEqual([
      expect.stringContaining("not a JSON object"),
      expect.stringContaining("The arguments are wrong"),
      expect.stringContaining("no tool named"),
    ]);
    expect([await dana.told(), dana.pushes]).toEqual([[], []]);
    expect((await dana.thoughts())[0].whatIDid).toEqual(Array(3).fill(expect.stringContaining("malformed")));
  });

  test("a server that never answers, or is not there, is a passing fault", async () => {
    const server = await modelServer(() => ({ hang: true }));
    const ask = (limitMs) =>
      server
        .model(protocol)
        .ask({ system: "s", tools: [], lines: [{ role: "user", text: "?" }], mostOutputTokens: 9, limitMs });
    expect(await ask(100)).toMatchObject({ detail: "the model did not answer in time", transient: true, free: false });
    await server.close();
    expect(await ask(5000)).toMatchObject({
      detail: "no connection to the model's server",
      transient: true,
      free: true,
    });
  });
});

test("thinking goes back with its signature, and cached tokens are priced as such", async () => {
  const thinking = [
    { type: "thinking", thinking: "" },
    { type: "thinking_delta", thinking: "Hm." },
    { type: "signature_delta", signature: "sig" },
  ];
  const usage = { input: 100, cached: 3000, written: 400, output: 50 };
  const dana = await withMind(({ results }) =>
    results.length === 0 ? { blocks: [thinking], calls: [TELL], usage } : { text: "Done.", usage },
  );
  await dana.change(wakeNow);
  expect(dana.asked[1].body.messages[1].content[0]).toEqual({ type: "thinking", thinking: "Hm.", signature: "sig" });
  expect(await spending(dana.store)).toMatchObject([
    { inputTokens: 7000, cachedTokens: 6000, usd: 2 * (200 + 300 + 1000 + 500) * 1e-6 },
  ]);
});

test("a search, a fetch and an image are the provider's work, and see nothing of the turn", async () => {
  const page = await modelServer();
  const calls = [
    ["web_search", { query: "tides" }],
    ["web_fetch", { url: `${page.url}/a` }],
    ["look", { url: `${page.url}/a.png` }],
    ["look", { file: "dot" }],
  ];
  const searched = [
    { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: {} },
    { type: "input_json_delta", partial_json: '{"query":"tides"}' },
  ];
  const result = [
    {
      type: "web_search_tool_result",
      tool_use_id: "srvtoolu_1",
      content: [
        { type: "web_search_result", url: "https://example.com", title: "T", encrypted_content: "x", page_age: null },
      ],
    },
  ];
  const script = (asked) =>
    asked.reason === "aside"
      ? { text: "High at noon.", blocks: asked.tools[0] === "web_search" ? [searched, result] : [] }
      : doing({ "free time": calls })(asked);
  const dana = await withMind(script, { start: "2026-03-03T12:00" });
  await savePage(dana.store, {
    kind: "file",
    name: "dot",
    text: "data:image/png;base64,iVBORw0KGgo=",
    at: 0,
    private: false,
  });
  await dana.advanceTo("2026-03-03T13:01");
  const [search, fetched, byAddress, byFile] = dana.asked
    .filter(({ reason }) => reason === "aside")
    .map(({ body }) => body);
  expect(search.tools).toEqual([{ type: "web_search_20250305", name: "web_search", max_uses: 1 }]);
  expect(fetched.tools).toEqual([
    {
      type: "web_fetch_20250910",
      name: "web_fetch",
      max_uses: 1,
      allowed_domains: ["127.0.0.1"],
      max_content_tokens: 15_000,
    },
  ]);
  expect(byAddress.messages[0].content[0].source).toEqual({ type: "url", url: `${page.url}/a.png` });
  expect(byFile.messages[0].content[0].source).toMatchObject({ type: "base64", media_type: "image/png" });
  expect(page.requests).toEqual([]);
  expect(dana.asked.at(-1).results).toEqual(Array(4).fill('{"found":"High at noon."}'));
  expect((await spending(dana.store))[0].usd).toBeCloseTo(9 * 0.003 + 0.01);
});

test("a model with no known price is refused until it is given one, and Anthropic's key goes to no other provider", async () => {
  const server = await modelServer();
  const local = { model: "openai-compatible/llama3", modelUrl: server.url, anthropicKey: "anthropic-only" };
  const modelFor = async (settings) => (await modelsFrom(settingsFrom(settings), io)).model;
  await expect(modelFor(local)).rejects.toThrow(/no known price.*INSULA_MODEL_PRICE.*0\/0/);
  await expect(modelFor({ model: "openai-compatible/llama3" })).rejects.toThrow(/INSULA_MODEL_URL/);
  await expect(modelFor({ model: "anthropic/claude-sonnet-5-5" })).rejects.toThrow(/needs a key/);
  const model = await modelFor({ ...local, modelPrice: "0/0" });
  const { usage } = await model.ask({
    system: "s",
    tools: [],
    lines: [{ role: "user", text: "?" }],
    mostOutputTokens: 9,
    limitMs: 5000,
  });
  expect([model.costUsd(usage), server.asked[0].headers.authorization]).toEqual([0, undefined]);
});
