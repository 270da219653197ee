import { expect, test } from "vitest";
import { modelServer } from "../../../test/model-server.ts";
import { mcpClient, overHttp } from "../../../test/running-daemon.ts";
import { callerOf, eventually, lateDose, runningFleet, textFrom } from "../../../test/running-fleet.ts";
import { DAY, utc } from "../../events/time.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { OWNED } from "../../store/keeping/owned.ts";
import { addOffer } from "../../store/mind/offers.ts";

// In everything that Dana writes, and in none of her ids.
const HERS = /zebrafinch/i;
const tomorrow = () => utc(Date.now() + DAY);

/** Values that fit a JSON schema, with the id in every text. Each choice that the schema offers is taken once. */
function samples(schema, id) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => samples(choice, id));
  if (schema.enum || schema.const) return schema.enum ?? [schema.const];
  if (schema.type === "array") return samples(schema.items ?? {}, id).map((item) => [item]);
  if (schema.type === "boolean") return [true];
  if (["number", "integer"].includes(schema.type)) return [Math.max(schema.minimum ?? 1, 1)];
  if (schema.type !== "object") return [schema.format === "date-time" ? tomorrow() : id];
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [name, samples(field, id)]);
  const least = Object.fromEntries(
    fields.flatMap(([name, [first]]) => (schema.required?.includes(name) ? [[name, first]] : [])),
  );
  const most = Object.fromEntries(fields.map(([name, [first]]) => [name, first]));
  const varied = fields.flatMap(([name, values]) =>
    values.flatMap((value) => [least, most].map((base) => ({ ...base, [name]: value }))),
  );
  return distinct([least, ...varied]);
}

const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

/** Every route that the app has, with its query and body as /openapi.json describes them. */
async function requestsFor({ url, routes }, ids) {
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  // An ALL is a guard, or /mcp.
  const handled = routes.filter(({ method, path }) => method !== "ALL" && path !== "/api/replay");
  return distinct(
    handled.flatMap(({ method, path }) => {
      const { parameters = [], requestBody } = paths[path.replace(/:(\w+)/g, "{$1}")]?.[method.toLowerCase()] ?? {};
      const inQuery = parameters.filter((one) => one.in === "query");
      const query = {
        type: "object",
        properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
      };
      const body = requestBody?.content["application/json"].schema;
      // Every id goes where a path takes one. A query or a body takes those of a message, an entry and the owner.
      const tried = path.includes(":") ? ids : ids.slice(0, /^\/api\/(events|import)$/.test(path) ? 1 : 3);
      return tried.flatMap((id) =>
        samples(query, id).flatMap((search) =>
          (body ? samples(body, id).slice(0, 4) : [undefined]).map((one) => {
            const filled = path.replace(/:\w+/g, encodeURIComponent(id));
            return [method, `${filled}?${new URLSearchParams(search)}`, one];
          }),
        ),
      );
    }),
  );
}

async function rowsOf({ sql }, owner) {
  const all = Object.keys(OWNED).map(
    (table) => `select '${table}' as "table", to_jsonb(t) as row from ${table} t where owner = $1`,
  );
  return sql(`${all.join(" union all ")} order by 1, 2`, [owner]);
}

async function danaWithALife(running) {
  const dana = await running.add("Dana", { owner: "Dana", proactivity: "notice" });
  const asked = {
    ...textFrom("Sam", "Dana, can you send me the zebrafinch lease?", "m1"),
    at: utc(Date.now() - DAY / 4),
  };
  const entry = { type: "calendar", id: "c1", at: asked.at, title: "Zebrafinch", start: tomorrow(), end: tomorrow() };
  const writes = [
    ["POST", "/api/events", [asked, entry, lateDose("Zebrafinch drops")]],
    ["POST", "/api/instructions", { text: "Don't push me about the zebrafinch" }],
    ["POST", "/api/memories", { text: "The zebrafinch is called Pip" }],
    ["PUT", "/api/files/notes", { text: "Zebrafinch feed" }],
    ["PUT", "/api/mind/state", { text: "Zebrafinch week" }],
    ["POST", "/api/conversation", { text: "How is the zebrafinch?" }],
    ["POST", "/api/links", { to: "hub" }],
  ];
  for (const write of writes) expect((await dana.call(...write)).code, write[1]).toBeLessThan(300);
  const agent = await mcpClient(overHttp(running.url, dana.token));
  await agent.callTool({ name: "schedule_follow_up", arguments: { at: tomorrow(), about: "Zebrafinch vet" } });
  const offer = { id: "o1", at: Date.now(), turn: "t1", tool: "web_fetch", input: "{}", text: "Zebrafinch?" };
  await addOffer(storeOf(running.fleet.db, dana.id), offer);
  await eventually(async () => {
    expect((await dana.get("/api/today")).notes.length).toBeGreaterThan(0);
    expect((await dana.get("/api/conversation")).items).toHaveLength(2);
    const open = "select kind from fleet_jobs union all select kind from outbox where due_at is not null";
    // The template stands by for 90 seconds, in case the speaker says nothing.
    expect((await running.sql(open)).filter(({ kind }) => kind !== "template")).toEqual([]);
  });
  return dana;
}

test("no route and no tool gives one owner anything of another's, or changes it", async () => {
  let probes = () => [];
  const model = await modelServer((asked) => {
    const calls = asked.results.length === 0 && asked.prompt.includes("Try everything") ? probes(asked.body.tools) : [];
    return calls.length > 0 ? { calls } : { text: "Done." };
  });
  const env = { INSULA_MODEL: "openai-compatible/m", INSULA_MODEL_URL: model.url, INSULA_MODEL_PRICE: "0/0" };
  const running = await runningFleet({ workers: 0, env });
  const stopWorker = await running.addWorker();
  const dana = await danaWithALife(running);
  await stopWorker();
  // From here on, only someone else could change her rows.
  await running.sql("update fleet_steps set due_at = $1", [Date.now() + DAY]);

  const before = await rowsOf(running, dana.id);
  const firstOfEach = new Map(before.map(({ table, row }) => [table, row.id ?? row.name ?? row.turn]));
  const ids = [
    ...new Set(["m1", firstOfEach.get("journal"), dana.id, "notes", ...firstOfEach.values()].filter(Boolean)),
  ];
  expect([...firstOfEach.keys()]).toEqual(
    expect.arrayContaining(["words", "journal", "memories", "care", "offers", "turns"]),
  );
  const requests = await requestsFor(running, ids);
  const mcp = await mcpClient(overHttp(running.url, dana.token));
  const { tools } = await mcp.listTools();

  // Whatever names an id goes first, before Eve's own writes could make rows with the same ids.
  const eve = await running.add("Eve");
  const making = ([method, path]) =>
    Number(method === "PUT" || /^\/api\/(events|import|care|conversation)\?/.test(path));
  for (const request of requests.toSorted((a, b) => making(a) - making(b))) {
    const { code, text } = await eve.call(...request);
    const said = JSON.stringify(request);
    expect(text, said).not.toMatch(HERS);
    expect(code, said).toBeLessThan(500);
    if (
      !making(request) &&
      /^\/api\/(today|loose-ends|lessons|care|memories|offers|instructions|files)\/[^?]/.test(request[1])
    )
      expect(code, said).toBeGreaterThanOrEqual(400);
  }
  const evesAgent = await mcpClient(overHttp(running.url, await running.owners.newToken(eve.id, "agent")));
  for (const { name, inputSchema } of tools) {
    for (const input of distinct([dana.id, "social"].flatMap((id) => samples(inputSchema, id))))
      expect(JSON.stringify(await evesAgent.callTool({ name, arguments: input })), name).not.toMatch(HERS);
  }
  await running.owners.remove(eve.id);
  expect(await rowsOf(running, eve.id)).toEqual([]);
  expect((await eve.call("GET", "/api/today")).code).toBe(401);

  // The model's own tools, as it is offered them.
  const mallory = await running.add("Mallory");
  const askedBefore = model.asked.length;
  probes = (offered) =>
    offered.flatMap(({ function: { name, parameters } }) =>
      distinct(["lease", "notes", firstOfEach.get("memories")].flatMap((id) => samples(parameters, id))).map(
        (input) => [name, input],
      ),
    );
  await running.addWorker();
  await mallory.post("/api/conversation", { text: "Try everything" });
  await eventually(async () => expect((await mallory.get("/api/conversation")).items).toHaveLength(2));
  expect(model.asked.at(-1).results.length).toBeGreaterThan(100);
  for (const { json } of model.asked.slice(askedBefore)) expect(json).not.toMatch(HERS);
  expect(await rowsOf(running, dana.id)).toEqual(before);

  // The same reads with her own token do find her things, so the silence above means something.
  const found = new Set();
  for (const request of requests.filter(([method]) => method === "GET"))
    if (HERS.test((await dana.call(...request)).text)) found.add(request[1].split("?")[0]);
  expect(found.size).toBeGreaterThan(8);
}, 180_000);

test("each token and link opens what it should, and a new token ends the old one with its sessions", async () => {
  const { url, add, owners } = await runningFleet({ workers: 0 });
  const [dana, eve] = [await add("Dana"), await add("Eve")];
  await dana.post("/api/events", textFrom("Sam", "Hello"));
  const codeOf = async (token, path) => (await callerOf(url, token)("GET", path)).code;
  const agent = await owners.newToken(dana.id, "agent");
  expect([await codeOf(agent, "/api/today"), await codeOf("operator", "/api/today")]).toEqual([401, 401]);
  expect([await codeOf(dana.token, "/metrics"), await codeOf("operator", "/metrics")]).toEqual([401, 200]);

  const link = (await dana.post("/api/links", {})).body.url.split("/").at(-1);
  const signedIn = await fetch(`${url}/sign-in`, { method: "POST", headers: { authorization: `Bearer ${link}` } });
  const session = /=(\w+)/.exec(signedIn.headers.get("set-cookie"))[1];
  expect((await callerOf(url, session)("GET", "/api/messages")).body.total).toBe(1);

  const token = await owners.newToken(dana.id, "owner");
  const codes = await Promise.all([dana.token, session, token, eve.token].map((one) => codeOf(one, "/api/today")));
  expect(codes).toEqual([401, 401, 200, 200]);
});

test("an owner changes their own preferences, and neither the operator's cap nor anyone else's", async () => {
  const { add } = await runningFleet({ workers: 0 });
  const [dana, eve] = [await add("Dana"), await add("Eve")];
  expect((await dana.call("PATCH", "/api/settings", { proactivity: "shadow" })).body.proactivity).toBe("shadow");
  expect((await eve.get("/api/overview")).settings.proactivity).toBe("off");
  expect((await dana.call("PATCH", "/api/settings", { dailyCapUsd: 500 })).body.error).toMatch(/Only whoever runs/);
  expect((await dana.post("/api/replay?name=mail.mbox", {})).body.error).toMatch(/replays no file/);
});
