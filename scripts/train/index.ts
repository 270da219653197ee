// Trains the noticer's weights: npm run train -- FOLDER, where FOLDER holds the public files that docs/noticing.md names.
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { stableId } from "../../src/events/stable-id.ts";
import { messageFeatures, sentenceFeatures } from "../../src/noticing/acts/features.ts";
import { plainOf } from "../../src/noticing/language/plain.ts";
import { timesWritten } from "../../src/noticing/when/when.ts";
import { type Example, train } from "./regression.ts";
import { linesOf, requestsIn } from "./requests.ts";

const ACTS = ["ask", "duty", "promise", "plan", "yes", "no", "stall", "done", "withdraw", "takeover", "change"];
const TOPICS = ["travel", "household", "obligation", "pitch", "scam"];

/** Each file says what its lines are. These are the labels that they may have as well, so they teach nothing of them. */
const MAY_ALSO_BE: Record<string, string[]> = {
  ask: ["duty"],
  duty: ["ask"],
  promise: ["stall", "takeover"],
  plan: ["yes"],
  yes: ["plan", "stall"],
  no: ["withdraw"],
  stall: ["promise", "yes"],
  done: ["withdraw"],
  withdraw: ["done", "no"],
  takeover: ["promise", "withdraw", "yes"],
  change: ["plan", "duty"],
  travel: ["obligation"],
  household: ["obligation"],
  scam: ["pitch"],
};

const plain = (text: string) => plainOf(text, timesWritten(text));

function written(folder: string, labels: string[], featuresOf: (plain: string) => Set<string>): Example[] {
  return readdirSync(folder).flatMap((file) => {
    const name = basename(file, ".txt");
    const known = labels.filter((label) => !MAY_ALSO_BE[name]?.includes(label)).map((label) => [label, label === name]);
    return linesOf(join(folder, file)).map((line) => ({
      features: featuresOf(plain(line)),
      labels: Object.fromEntries(known),
      weight: 1,
    }));
  });
}

const shuffled = (examples: Example[]) =>
  examples
    .map((example) => ({ example, place: stableId(...example.features) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ example }) => example);

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds parakweet-train.tsv, strict-pos.txt and strict-neg.txt.");

// Where the two sets of labels disagree, the sentence teaches nothing.
const requests = requestsIn(folder)
  .filter(({ heldOut, request, strictly = request }) => !heldOut && request === strictly)
  .map(
    ({ sentence, request }): Example => ({
      features: sentenceFeatures(plain(sentence)),
      labels: { ask: request },
      weight: 0.6,
    }),
  );

const acts = written("evals/training/sentences", ACTS, sentenceFeatures);
const topics = written("evals/training/messages", TOPICS, messageFeatures);
// Everyday sentences are what most messages are made of, and are neither a pitch nor a scam.
const everyday = ["ask", "idle", "plan", "report", "done", "yes"]
  .flatMap((name) => linesOf(`evals/training/sentences/${name}.txt`))
  .map(
    (line): Example => ({ features: messageFeatures(plain(line)), labels: { pitch: false, scam: false }, weight: 0.3 }),
  );
const weights = {
  sentences: train(shuffled([...acts, ...requests]), ACTS),
  messages: train(shuffled([...topics, ...everyday]), TOPICS),
};
writeFileSync("src/noticing/acts/weights.json", `${JSON.stringify(weights).replaceAll('],"', '],\n"')}\n`);
console.log(
  `Trained on ${acts.length} written sentences, ${requests.length} public ones and ${topics.length} written messages.`,
);
