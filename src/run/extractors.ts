import { availableParallelism } from "node:os";
import { type Extractor, extractorOn } from "../extraction/extractor.ts";
import { extractorApart } from "../models/encoder/apart.ts";
import { encoderIn } from "../models/encoder/onnx.ts";
import type { World } from "./real-world.ts";
import { shipped } from "./shipped.ts";

/** For a process that runs for long: the model is in a child, which ends when it is idle. */
export const extractorFor = ({ extractorFolder }: { extractorFolder?: string }, world: World) =>
  extractorApart(
    () => ({ program: shipped("dist/extractor.js"), folder: extractorFolder ?? shipped("model") }),
    world.after,
  );

// Below this, more threads cost more than they save.
const WORTH_THREADS = 200;
const MOST_THREADS = 8;

const loaded = new Map<string, Extractor>();

/** For a replay of so many messages: the model is in this process, and is loaded once however many replays use it. */
export function extractorHere(folder = shipped("model"), messages = 0): Extractor {
  const threads = messages < WORTH_THREADS ? 1 : Math.min(availableParallelism(), MOST_THREADS);
  const key = `${threads} ${folder}`;
  const extractor = loaded.get(key) ?? extractorOn(encoderIn(folder, threads));
  loaded.set(key, extractor);
  return extractor;
}
