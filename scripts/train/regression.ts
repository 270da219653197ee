import { scaleOf, worthOf } from "../../src/noticing/acts/features.ts";

export interface Example {
  features: Set<string>;
  /** A label that is missing here is not known for this example, and is not trained on it. */
  labels: Record<string, boolean | undefined>;
  weight: number;
}

const EPOCHS = 25;
const RATE = 0.3;
const DECAY = 1e-3;
const LEAST_SEEN = 2;
const LEAST_WEIGHT = 12;

/** Logistic regression by AdaGrad. The order of the examples is the only chance in it. */
function regress(examples: Example[], label: string, kept: Set<string>) {
  const weights = new Map<string, { weight: number; squares: number }>();
  const cell = (feature: string) =>
    weights.get(feature) ?? weights.set(feature, { weight: 0, squares: 0.1 }).get(feature) ?? { weight: 0, squares: 1 };
  const rows = examples
    .filter(({ labels }) => labels[label] !== undefined)
    .map(({ features, labels, weight }) => ({
      target: Number(labels[label]),
      weight,
      inputs: [
        { cell: cell(""), value: 1 },
        ...[...features]
          .filter((one) => kept.has(one))
          .map((one) => ({ cell: cell(one), value: worthOf(one) * scaleOf(features) })),
      ],
    }));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { target, weight, inputs } of rows) {
      const sum = inputs.reduce((total, { cell, value }) => total + cell.weight * value, 0);
      const error = weight * (1 / (1 + Math.exp(-sum)) - target);
      for (const { cell, value } of inputs) {
        const slope = error * value + (DECAY * cell.weight) / Math.sqrt(rows.length / 100);
        cell.squares += slope ** 2;
        cell.weight -= (RATE * slope) / Math.sqrt(cell.squares);
      }
    }
  }
  return (feature: string) => Math.round(100 * (weights.get(feature)?.weight ?? 0));
}

/** One regression a label, with rare features and small weights left out. */
export function train(examples: Example[], labels: string[]) {
  const seen = new Map<string, number>();
  for (const { features } of examples) for (const feature of features) seen.set(feature, (seen.get(feature) ?? 0) + 1);
  const kept = new Set([...seen].filter(([, count]) => count >= LEAST_SEEN).map(([feature]) => feature));
  const fitted = labels.map((label) => regress(examples, label, kept));
  const rows = [...kept].sort().flatMap((feature) => {
    const row = fitted
      .map((weightOf) => weightOf(feature))
      .map((weight) => (Math.abs(weight) < LEAST_WEIGHT ? 0 : weight));
    // A lone word stays even with no weight: the vocabulary also tells English from what is not.
    return row.some(Boolean) || /^[a-z]+$/.test(feature)
      ? [[feature, row.slice(0, row.findLastIndex(Boolean) + 1)]]
      : [];
  });
  return { labels, bias: fitted.map((weightOf) => weightOf("")), weights: Object.fromEntries(rows) };
}
