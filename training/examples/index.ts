// Turns the labelled data into the trainer's examples, with the product's own readers, sentences and windows.
// Usage: tsx training/examples/index.ts WORK_FOLDER [MAIL_FOLDER]
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { FEATURES, HEADS } from "../../src/extraction/encoding/labels.ts";
import { tokenizerFrom } from "../../src/models/encoder/tokenizer.ts";
import type { Example } from "./example.ts";
import { mailExamples } from "./mail.ts";
import { lineExamples, writtenExamples } from "./written.ts";

const [work = "", mail] = process.argv.slice(2);
const tokenize = tokenizerFrom(readFileSync(join(work, "tokenizer.json"), "utf8"));

function filesIn(folder: string): [name: string, text: string][] {
  const path = join("training/data", folder);
  return readdirSync(path).map((file) => [parse(file).name, readFileSync(join(path, file), "utf8")]);
}

const examples: Example[] = [
  ...filesIn("written").flatMap(([name, text]) => writtenExamples(`written/${name}`, text, tokenize)),
  ...filesIn("private").flatMap(([name, text]) => lineExamples(`private/${name}`, text, tokenize)),
];
for (const [name, text] of mail ? filesIn("mail") : [])
  examples.push(...(await mailExamples(`mail/${name}`, join(mail ?? "", `${name}.mbox`), JSON.parse(text), tokenize)));

writeFileSync(join(work, "layout.json"), JSON.stringify({ features: FEATURES, heads: HEADS }));
writeFileSync(join(work, "examples.jsonl"), examples.map((example) => `${JSON.stringify(example)}\n`).join(""));
console.log(`${examples.length} examples, ${examples.reduce((sum, { ids }) => sum + ids.length, 0)} tokens`);
