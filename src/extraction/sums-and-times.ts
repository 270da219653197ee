import { chancesOf } from "./encoding/encoder.ts";
import type { Window } from "./encoding/windows.ts";
import type { Finding } from "./findings.ts";
import { type MessageParts, overlap, partOf, type Range, type Span } from "./span.ts";
import { sumsIn } from "./sums.ts";
import { timesIn } from "./times/times.ts";

/** A sentence as the encoder scored it. */
export interface ScoredSentence extends Span {
  labels: Finding["labels"];
  window: Window;
  scores: Float32Array;
}

function rolesAt({ part, window, scores }: ScoredSentence, range: Range) {
  const words = window.words.filter((word) => word.part === part && overlap(word, range));
  const tokens = { start: words[0]?.tokens.start ?? 0, end: words.at(-1)?.tokens.end ?? 0 };
  return chancesOf("role", scores, tokens);
}

/** Code finds each time and sum and gives its value. The encoder says what it is there for. */
export function withSumsAndTimes(
  message: MessageParts,
  sentences: ScoredSentence[],
  writing: { at: number; zone: string },
): Finding[] {
  // Line breaks become blanks one for one, so that offsets hold.
  const texts = sentences.map(({ part, start, end }) => partOf(message, part).slice(start, end).replace(/\s/g, " "));
  const times = timesIn(texts, writing);
  return sentences.map((sentence, index) => {
    const { part, start, end, labels } = sentence;
    const placed = (range: Range) => ({ start: start + range.start, end: start + range.end });
    return {
      part,
      start,
      end,
      labels,
      times: (times[index] ?? []).map((time) => {
        const { limit, at, old } = rolesAt(sentence, placed(time));
        return { ...time, ...placed(time), roles: { limit, at, old } };
      }),
      sums: sumsIn(texts[index] ?? "").map((sum) => ({
        part,
        ...placed(sum),
        owed: rolesAt(sentence, placed(sum)).sum,
      })),
    };
  });
}
