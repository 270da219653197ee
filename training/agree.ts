// Checks that Node, with the product's tokenizer and runtime, makes of some examples what Python did.
// Usage: tsx training/agree.ts WORK_FOLDER MODEL_FOLDER
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { EncoderInput } from "../src/extraction/encoding/encoder.ts";
import { encoderIn } from "../src/models/encoder/onnx.ts";

interface Sample {
  words: [word: string, ids: number[]][];
  input: EncoderInput;
  scores: number[];
}

// As shares of the scores' size. The two runtimes round some int8 values differently, which makes about 0.03.
const MOST_GAP = { median: 0.06, worst: 0.15 };

const [work = "", folder = ""] = process.argv.slice(2);
const samples: Sample[] = JSON.parse(readFileSync(join(work, "samples.json"), "utf8"));
const encoder = await encoderIn(folder)();
assert.ok(samples.length >= 20, "too few samples");

const sizeOf = (scores: number[]) => scores.reduce((sum, score) => sum + Math.abs(score), 0);

const gaps: number[] = [];
for (const { words, input, scores } of samples) {
  for (const [word, ids] of words) assert.deepEqual(encoder.tokenize(word), ids, `the tokens of ${word}`);
  const own = await encoder.run(input);
  assert.equal(own.length, scores.length);
  gaps.push(sizeOf(scores.map((score, at) => score - (own[at] ?? 0))) / sizeOf(scores));
}
gaps.sort((a, b) => a - b);
const [median = 1, worst = 1] = [gaps[gaps.length >> 1], gaps.at(-1)];
const found = `a median of ${median.toFixed(3)}, and ${worst.toFixed(3)} at worst`;
assert.ok(median < MOST_GAP.median && worst < MOST_GAP.worst, `the scores differ by ${found}`);
console.log(`Node and Python agree on ${samples.length} samples: the same tokens, and scores apart by ${found}.`);
