// What set-up and `doctor` ask of a model, so that its faults show then and not in the night.
import { MINUTE } from "../events/time.ts";
import type { Model, ModelRequest, PromptMessage } from "../mind/edges/model.ts";
import { joined, section } from "../mind/quoting.ts";
import { dailyCapOf, worstCaseUsd } from "../mind/spend/metered.ts";
import { MOST_OUTPUT_TOKENS } from "../mind/thinking/runner.ts";
import { systemPrompt } from "../mind/thinking/system.ts";
import { ownTools } from "../mind/tools/calling.ts";
import type { Config } from "../settings/all.ts";
import type { Io } from "../wire/io.ts";
import { modelsFrom } from "./daemon/model-edges.ts";

// As much as the fullest wake, and the fullest batch for a second opinion, is shown.
const PROMPT_CHARACTERS = { turn: 40_000, batch: 30_000 };
const LIMIT_MS = 5 * MINUTE;

export interface ModelCheck {
  /** After `warn` the model can be used, and after `fail` it cannot. */
  verdict: "ok" | "warn" | "fail";
  says: string;
}

const FILLER =
  "This line stands in for a message. It is about as long as one, it asks for nothing, and it needs no answer. ".repeat(
    4,
  );

function questionFor(takesTurns: boolean): ModelRequest {
  const filler = Array.from({ length: 100 }, (_, line) => ({ line, text: FILLER }));
  const task = takesTurns ? "Call interoception_get_status once, and then answer" : "Answer";
  const text = joined(
    section("filler", filler, PROMPT_CHARACTERS[takesTurns ? "turn" : "batch"]),
    `This is a trial of the connection. ${task} with the word "ready".`,
  );
  return {
    system: systemPrompt({ owner: { names: [] } }),
    tools: takesTurns ? ownTools().map(([, { spec }]) => spec) : [],
    lines: [{ role: "user", text }],
    mostOutputTokens: MOST_OUTPUT_TOKENS,
    limitMs: LIMIT_MS,
  };
}

async function tried(model: Model, takesTurns: boolean, capUsd: number): Promise<ModelCheck> {
  const { name } = model;
  const request = questionFor(takesTurns);
  if (2 * worstCaseUsd(model, request) > capUsd)
    return { verdict: "warn", says: `${name} was not tried: a full turn could pass the daily cap of $${capUsd}.` };
  const answers = [await model.ask(request)];
  const [first] = answers;
  const called = first?.status === "answered" && first.calls.length > 0;
  // Some providers refuse only the second round. No tool is really run.
  if (called) {
    const { text, calls, whole } = first;
    const results = calls.map(({ id, name }) => ({ id, name, text: '{"quiet_mode":false}', isError: false }));
    const lines: PromptMessage[] = [
      ...request.lines,
      { role: "assistant", text, calls, whole },
      { role: "tool", results },
    ];
    answers.push(await model.ask({ ...request, lines }));
  }
  const failure = answers.find((answer) => answer.status === "failed");
  if (failure) return { verdict: "fail", says: `${name} failed its trial (${failure.detail}).` };
  if (takesTurns && !called) {
    const remedy = "Choose one that takes tools, and start llama-server with --jinja.";
    return { verdict: "warn", says: `${name} answers, but called no tool when asked, so it could not act. ${remedy}` };
  }
  const usd = answers.reduce((sum, { usage }) => sum + (usage ? model.costUsd(usage) : 0), 0);
  const did = takesTurns ? "took a full-sized turn with a tool" : "read a full-sized batch";
  return { verdict: "ok", says: `${name} ${did}${usd > 0 ? `, for $${usd.toFixed(4)}` : ""}.` };
}

/** Sends nothing of the owner's. Throws a UsageError when a model lacks its key, its address or its price. */
export async function tryModels(config: Config, io: Io): Promise<ModelCheck[]> {
  const { model, noticerModel } = await modelsFrom(config, io);
  const capUsd = dailyCapOf(config);
  const trials = model ? [await tried(model, true, capUsd)] : [];
  const isTheSame = config.noticerModel === config.model && !config.noticerModelUrl && !config.noticerModelKey;
  if (noticerModel && !isTheSame) trials.push(await tried(noticerModel, false, capUsd));
  return trials;
}
