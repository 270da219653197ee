// Checks that Node, with the product's tokenizer and runtime, makes of some examples what Python did.
// Usage: tsx training/agree.ts WORK_FOLDER MODEL_FOLDER
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Input } from "../src/extraction/encoding/encoder.ts";
import { encoderIn } from "../src/models/encoder/onnx.ts";

interface Sample {
  words: [word: string, ids: number[]][];
  input: Input;
  scores: number[];
}

// Scores are about 5 in size. Between the two runtimes, one value that rounds the other way moves them by about 0.06.
const MOST_MEAN_GAP = 0.4;

const [work = "", folder = ""] = process.argv.slice(2);
const samples: Sample[] = JSON.parse(readFileSync(join(work, "samples.json"), "utf8"));
const encoder = await encoderIn(folder)();
assert.ok(samples.length >= 20, "too few samples");

let worst = 0;
for (const { words, input, scores } of samples) {
  for (const [word, ids] of words) assert.deepEqual(encoder.tokenize(word), ids, `the tokens of ${word}`);
  const own = await encoder.run(input);
  assert.equal(own.length, scores.length);
  worst = Math.max(worst, scores.reduce((sum, score, at) => sum + Math.abs(score - (own[at] ?? 0)), 0) / scores.length);
}
assert.ok(worst < MOST_MEAN_GAP, `the scores of one sample differ by ${worst} on average`);
console.log(
  `Node and Python agree on ${samples.length} samples: the same tokens, and scores within ${worst.toFixed(3)}.`,
);
