import { MINUTE } from "../../events/time.ts";
import { saveTrace } from "../../store/mind/turns.ts";
import type { Model, ModelFault, PromptMessage, ToolResult } from "../edges/model.ts";
import { forgotSince } from "../memory/forgetting.ts";
import { cleaned } from "../quoting.ts";
import { bytesIn, type MeteredResult, metered } from "../spend/metered.ts";
import { callTool, toolsFor } from "../tools/calling.ts";
import type { Turn } from "../turns/turn.ts";
import { systemPrompt } from "./system.ts";

export const TURN_LIMIT_MS = 10 * MINUTE;
const MOST_ROUNDS = 30;
const MOST_CALLS_A_ROUND = 8;
export const MOST_OUTPUT_TOKENS = 4000;
const MOST_REQUEST_BYTES = 300_000;

const CUT_OFF = "(This answer was cut off before its end.)";

export type TurnEnd = { status: "done"; text: string } | Exclude<MeteredResult, { status: "answered" }>;

const stopped = (detail: string): ModelFault => ({ status: "failed", detail, transient: false, free: false });

interface Course {
  opening: PromptMessage[];
  /** Asked once, when the model would stop. Text sends it on for another round. */
  unfinished?: () => string | undefined;
  onText?: (text: string) => void;
  /** False once the owner has stopped it. */
  isWanted?: () => Promise<boolean>;
}

async function rounds(turn: Turn, model: Model, lines: PromptMessage[], course: Course): Promise<TurnEnd> {
  const { unfinished, onText, isWanted } = course;
  const wasStopped = async () => (await isWanted?.()) === false;
  const { mind, policy } = turn;
  const tools = await toolsFor(turn);
  const prefix = { system: systemPrompt(mind.settings), tools: [...tools.values()].map(({ spec }) => spec) };
  const payer = { ...policy, turn: turn.id, reason: turn.brief.reason };
  let nudged = false;

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const limitMs = turn.endsAt - mind.clock();
    if (limitMs <= 0) return stopped("it ran for ten minutes");
    if (await wasStopped()) return stopped("you stopped it");
    const question = { ...prefix, lines: [...lines], mostOutputTokens: MOST_OUTPUT_TOKENS, limitMs, onText, isWanted };
    if (bytesIn(question) > MOST_REQUEST_BYTES) return stopped("it read more than one turn may hold");
    const answer = await metered(mind, model, payer, question);
    if (answer.status === "failed") return answer;
    const { text, calls, whole, cut } = answer;
    if (text.trim() || calls.length > 0) lines.push({ role: "assistant", text, calls, whole });
    if (cut && policy.attended && text.trim()) return { status: "done", text: `${text.trimEnd()}…\n\n${CUT_OFF}` };
    if (cut) return stopped("its answer was cut off at the output limit");

    if (calls.length === 0) {
      const nudge = nudged ? undefined : unfinished?.();
      if (nudge === undefined) return { status: "done", text };
      nudged = true;
      lines.push({ role: "user", text: nudge });
      continue;
    }
    if (text) onText?.("\n\n");
    const results: ToolResult[] = [];
    for (const [index, call] of calls.entries()) {
      if (await wasStopped()) return stopped("you stopped it");
      const spare = index < MOST_CALLS_A_ROUND && mind.clock() < turn.endsAt;
      const result = spare
        ? await callTool(turn, tools, call)
        : { text: "Not run: too many calls at once.", isError: true };
      results.push({ id: call.id, name: call.name, ...result });
    }
    lines.push({ role: "tool", results });
  }
  return stopped(`it was still calling tools after ${MOST_ROUNDS} rounds`);
}

/** What it saw and did, without the provider's own form of it or any secret that the model wrote. */
const traced = (lines: PromptMessage[]): unknown =>
  JSON.parse(JSON.stringify(lines), (key, value) =>
    key === "whole" ? undefined : typeof value === "string" ? cleaned(value) : value,
  );

/** Every turn goes through here, whatever its reason. */
export async function runTurn(turn: Turn, model: Model, course: Course): Promise<TurnEnd> {
  const lines = [...course.opening];
  const end = await rounds(turn, model, lines, course);
  const { store } = turn.mind;
  if (!(await forgotSince(store, turn.endsAt - TURN_LIMIT_MS))) await saveTrace(store, turn.id, traced(lines));
  return end;
}
