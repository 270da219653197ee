import type { ChatTransport } from "../../door/chat.ts";
import type { Phone } from "../../door/phone.ts";
import type { Model } from "../../mind/edges/model.ts";
import type { Mind } from "../../mind/mind.ts";
import { spending } from "../../store/mind/ledger.ts";
import type { Store } from "../../store/store.ts";

export const pretendPhone: Phone = { push: async () => ({ status: "sent" }) };
const pretendChats: ChatTransport = { reaches: () => true, send: async () => ({ status: "sent" }) };

/** Real models for a scratch mind. One budget may serve several runs, and `capUsd` holds for them all together. */
export interface Budget extends Pick<Mind, "model" | "noticerModel"> {
  readonly capUsd: number;
  spentUsd: number;
  calls: number;
}

const offTheWeb = (model: Model | undefined) => model && { ...model, browses: false };

/** Edges at which every outward act is a dry run. Only the models are real. */
export const dryRun = (budget?: Budget) => ({
  phone: pretendPhone,
  ...(budget && { model: offTheWeb(budget.model), noticerModel: budget.noticerModel, chats: [pretendChats] }),
});

export const remainingUsd = (budget?: Budget): number | undefined =>
  budget && Math.max(0, budget.capUsd - budget.spentUsd);

/** Reads a finished run's ledger, and takes its cost from the budget. */
export async function chargeRun(store: Store, budget?: Budget) {
  const ledger = budget ? await spending(store) : [];
  const modelCalls = ledger.reduce((sum, { calls }) => sum + calls, 0);
  const costUsd = Number(ledger.reduce((sum, { usd }) => sum + usd, 0).toFixed(6));
  if (budget) Object.assign(budget, { spentUsd: budget.spentUsd + costUsd, calls: budget.calls + modelCalls });
  return { ledger, modelCalls, costUsd };
}

/** A guess, for saying before a run starts: so many calls of a usual size, none of it cached. */
export const likelyUsd = (model: Model | undefined, calls: number, inputTokens = 6000): number =>
  calls * (model?.costUsd({ inputTokens, cachedTokens: 0, writtenTokens: 0, outputTokens: 400, searches: 0 }) ?? 0);
