import type { Range } from "../span.ts";
import { HEADS, type Head } from "./labels.ts";

/** One pass of the encoder: for each token, its id and its features' bits. */
export interface EncoderInput {
  ids: number[];
  bits: number[];
}

/** The token ids of one word, which holds no blank. */
export type Tokenize = (word: string) => number[];

/** The trained model. */
export interface Encoder {
  /** Changes with the weights. */
  version: string;
  tokenize: Tokenize;
  /** A linear first stage, which costs next to nothing. Above zero, the window is plainly bulk mail. */
  glance(input: EncoderInput): number;
  /** A row of scores for each token, in the order of `HEADS`. */
  run(input: EncoderInput): Promise<Float32Array>;
}

const COLUMNS = Object.entries(HEADS).flatMap(([head, names]) => names.map(() => head));

const sigmoid = (score: number) => 1 / (1 + Math.exp(-score));

function softmax(scores: number[]): number[] {
  const most = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - most));
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

/** What a head makes of a stretch of tokens. A sentence may have any of its labels; of the others, one holds. */
export function chancesOf<Name extends Head>(
  head: Name,
  scores: Float32Array,
  { start, end }: Range,
): Record<(typeof HEADS)[Name][number], number> {
  const names = HEADS[head];
  const first = COLUMNS.indexOf(head);
  const means = names.map((_, column) => {
    let sum = 0;
    for (let token = start; token < end; token += 1) sum += scores[token * COLUMNS.length + first + column] ?? 0;
    return sum / Math.max(1, end - start);
  });
  const chances = head === "labels" || names.length === 1 ? means.map(sigmoid) : softmax(means);
  // Two places are all that the gate can use, and keep the last bits of a sum from moving a decision.
  const rounded = names.map((name, index) => [name, Math.round((chances[index] ?? 0) * 100) / 100]);
  return Object.fromEntries(rounded);
}
