import { wallTime } from "../../events/time.ts";
import { addReservation, MICROS_A_DOLLAR, settle, spentMicros } from "../../store/mind/ledger.ts";
import type { Model, ModelFault, ModelRequest, ModelResponse, PromptMessage, Usage } from "../edges/model.ts";
import type { MindWith, Settings } from "../mind.ts";
import { inMoment, type StateContext } from "../moment.ts";
import { sense } from "../sense.ts";

const DEFAULT_DAILY_CAP_USD = 5;
const KEPT_SHARE = 0.2;

// What a provider adds of its own: the framing of tools and turns, an image, a page of results read twice.
const ALLOWANCE_TOKENS = { request: 1500, image: 8000, web: 100_000 };

// Thinking counts against the output limit. These are the limits for a model that thinks, largest first.
const ROOM_TO_THINK = [24_000, 16_000, 8000];

const NOTHING: Usage = { inputTokens: 0, cachedTokens: 0, writtenTokens: 0, outputTokens: 0, searches: 0 };

/** Who pays for a call. */
interface Payer {
  turn: string;
  reason: string;
  capUsd: number;
  kept: boolean;
}

const microsOf = (usd: number): number => Math.ceil(usd * MICROS_A_DOLLAR - 1e-6);

export const dailyCapOf = (settings: Pick<Settings, "dailyCapUsd">): number =>
  settings.dailyCapUsd ?? DEFAULT_DAILY_CAP_USD;

const asSent = (message: PromptMessage) =>
  (message.role === "assistant" && message.whole) || { ...message, image: undefined };

export const bytesIn = ({ system, tools, lines }: Pick<ModelRequest, "system" | "tools" | "lines">): number =>
  Buffer.byteLength(JSON.stringify([system, tools, lines.map(asSent)]));

/** No tokenizer makes more tokens than bytes, and no token costs more than one that is written to the cache. */
export function worstCaseUsd(model: Model, request: ModelRequest): number {
  const { web, lines, mostOutputTokens: outputTokens } = request;
  const images = lines.filter((message) => message.role === "user" && message.image).length;
  const inputTokens =
    bytesIn(request) + ALLOWANCE_TOKENS.request + images * ALLOWANCE_TOKENS.image + (web ? ALLOWANCE_TOKENS.web : 0);
  const plain = { ...NOTHING, inputTokens, outputTokens, searches: web?.use === "search" ? 1 : 0 };
  return Math.max(model.costUsd(plain), model.costUsd({ ...plain, writtenTokens: inputTokens }));
}

/** The reservation's number, or which cap refused it. */
async function reserve({ mind, store, settings, now }: StateContext, model: Model, payer: Payer, micros: number) {
  const { turn, reason, capUsd, kept } = payer;
  const { day } = wallTime(now, settings.zone);
  const dailyUsd = dailyCapOf(settings);
  const caps = [
    { usd: dailyUsd, rows: { day }, refusal: `the day's cap of $${dailyUsd} has no room for it` },
    {
      usd: kept ? undefined : dailyUsd * (1 - KEPT_SHARE),
      rows: { day },
      refusal: "the rest of the day's cap is kept for pings, promises and you",
    },
    { usd: capUsd, rows: { turn }, refusal: `its own cap of $${capUsd} has no room for another call` },
    { usd: settings.runCapUsd, rows: {}, refusal: "this run's cap has no room for it" },
  ];
  for (const { usd, rows, refusal } of caps) {
    if (usd !== undefined && micros > 0 && (await spentMicros(store, rows)) + micros > microsOf(usd)) return refusal;
  }
  if (micros > 0 && (await mind.sharedCap?.(store, { at: now, micros })) === false)
    return "the fleet's cap for the day has no room for it";
  return addReservation(store, { at: now, day, turn, reason, model: model.name, micros });
}

export type MeteredResult = ModelResponse | (ModelFault & { capped?: true });

/** A call whose cost never comes back stays in the ledger at its worst case. */
async function once(mind: MindWith, model: Model, payer: Payer, request: ModelRequest): Promise<MeteredResult> {
  const worst = microsOf(worstCaseUsd(model, request));
  const at = mind.clock();
  const reserved = await inMoment(mind, at, (moment) => reserve(moment, model, payer, worst));
  if (typeof reserved === "string")
    return { status: "failed", detail: reserved, transient: false, free: true, capped: true };

  const answer = await model.ask(request);
  const usage = answer.usage ?? (answer.status === "failed" && answer.free ? NOTHING : undefined);
  if (!usage) return answer;
  await inMoment(mind, mind.clock(), async (moment) => {
    const micros = microsOf(model.costUsd(usage));
    await settle(moment.store, reserved, micros, usage);
    await mind.sharedCap?.(moment.store, { at, micros: micros - worst, isSettling: true });
    if (micros > 0) sense(moment, { type: "spend", usd: micros / MICROS_A_DOLLAR });
  });
  return answer;
}

const wasCapped = (answer: MeteredResult) => answer.status === "failed" && answer.capped;

/** With the most room that the caps leave. Undefined when they leave none. */
async function withRoomToThink(mind: MindWith, model: Model, payer: Payer, request: ModelRequest) {
  for (const mostOutputTokens of ROOM_TO_THINK) {
    const answer = await once(mind, model, payer, { ...request, mostOutputTokens });
    if (!wasCapped(answer)) return answer;
  }
  return undefined;
}

/** It reached the limit with less written than that: the rest was thinking. */
const ranOutThinking = (answer: MeteredResult, { mostOutputTokens }: ModelRequest) =>
  answer.status === "answered" &&
  answer.cut &&
  Buffer.byteLength(answer.text + JSON.stringify(answer.calls)) < mostOutputTokens;

/** Older and smaller models refuse a large limit, so only one that has shown the need is given it. */
const thinkers = new WeakSet<Model>();

/** The mind's only way to a model. */
export async function metered(
  mind: MindWith,
  model: Model,
  payer: Payer,
  request: ModelRequest,
): Promise<MeteredResult> {
  if (thinkers.has(model))
    return (await withRoomToThink(mind, model, payer, request)) ?? once(mind, model, payer, request);
  const endsAt = mind.clock() + request.limitMs;
  const answer = await once(mind, model, payer, request);
  const limitMs = endsAt - mind.clock();
  if (!ranOutThinking(answer, request) || limitMs <= 0) return answer;
  // The owner has watched this one being written, and it stands as far as it went.
  if (request.onText && answer.status === "answered" && answer.text.trim()) return answer;
  const again = await withRoomToThink(mind, model, payer, { ...request, limitMs });
  if (again?.status === "answered") thinkers.add(model);
  return again ?? answer;
}
