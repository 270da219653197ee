import { messageFeatures, scaleOf, sentenceFeatures, worthOf } from "./features.ts";
import { withUnmistakableActs, withUnmistakableTopics } from "./unmistakable.ts";
import weights from "./weights.json" with { type: "json" };

export type Act =
  "ask" | "duty" | "promise" | "plan" | "yes" | "no" | "stall" | "done" | "withdraw" | "takeover" | "change";
export type Topic = "travel" | "household" | "obligation" | "pitch" | "scam";

/** One logistic regression a label. A feature's weights are in hundredths, in the order of the labels. */
interface Model {
  labels: string[];
  bias: number[];
  weights: Record<string, number[]>;
}

function classifier<Label extends string>({ labels, bias, weights }: Model) {
  const width = labels.length;
  const rowAt = new Map(Object.keys(weights).map((feature, row) => [feature, row * width]));
  const rows = new Int16Array(rowAt.size * width);
  for (const [feature, at] of rowAt) rows.set(weights[feature] ?? [], at);

  const sums = new Float64Array(width);
  const chances = (features: Set<string>) => {
    sums.set(bias);
    const scale = scaleOf(features);
    for (const feature of features) {
      const at = rowAt.get(feature);
      if (at === undefined) continue;
      const worth = worthOf(feature) * scale;
      for (let index = 0; index < width; index++) sums[index] = (sums[index] ?? 0) + (rows[at + index] ?? 0) * worth;
    }
    const byLabel: Record<string, number> = {};
    for (const [index, label] of labels.entries()) byLabel[label] = 1 / (1 + Math.exp(-(sums[index] ?? 0) / 100));
    return byLabel as Record<Label, number>;
  };
  return { chances, knows: (feature: string) => rowAt.has(feature) };
}

const sentences = classifier<Act>(weights.sentences);
const messages = classifier<Topic>(weights.messages);

/** The chance that a plain sentence does each thing. */
export const actsOf = (plain: string) => withUnmistakableActs(sentences.chances(sentenceFeatures(plain)), plain);

/** The chance that a plain message is about each thing. */
export const topicsOf = (plain: string) => withUnmistakableTopics(messages.chances(messageFeatures(plain)), plain);

export const isKnownWord = (stem: string): boolean => sentences.knows(stem) || messages.knows(stem);
