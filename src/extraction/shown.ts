import { utc } from "../events/time.ts";
import type { Findings } from "./findings.ts";
import { type MessageParts, wordsAt } from "./span.ts";

/** The names that have at least a small chance, the likeliest first. */
const likeliest = (chances: Partial<Record<string, number>>) =>
  Object.entries(chances)
    .flatMap(([name, chance = 0]) => (chance >= 0.1 ? { name, chance } : []))
    .sort((a, b) => b.chance - a.chance);

/** Findings with their words put back, for `--explain` and the app. */
export const shownFindings = (message: MessageParts, { model, sender, sentences }: Findings) => ({
  model,
  sender: likeliest(sender ?? {}),
  sentences: sentences.map(({ labels, times, sums, ...span }) => ({
    text: wordsAt(message, span),
    labels: likeliest(labels),
    times: times.map((time) => ({
      text: wordsAt(message, { ...span, ...time }),
      at: utc(time.at),
      /** `at` is the midnight that ends its day. */
      allDay: time.minute === undefined,
      roles: likeliest(time.roles),
    })),
    sums: sums.map((sum) => ({ text: wordsAt(message, sum), owed: sum.owed })),
  })),
});

export type ShownFindings = ReturnType<typeof shownFindings>;
