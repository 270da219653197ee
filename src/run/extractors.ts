import { availableParallelism } from "node:os";
import { type Extractor, extractorOn } from "../extraction/extractor.ts";
import { extractorInChild } from "../models/encoder/in-child.ts";
import { encoderIn } from "../models/encoder/onnx.ts";
import { realWorld, type World } from "./real-world.ts";
import { shipped } from "./shipped.ts";

/** For a process that runs for long: the model is in a child, which ends when it is idle. */
export const extractorFor = ({ extractorFolder }: { extractorFolder?: string }, world: World) =>
  extractorInChild(
    () => ({ program: shipped("dist/extractor.js"), folder: extractorFolder ?? shipped("model") }),
    world.after,
  );

// Below this, starting a process costs more than it saves.
const WORTH_PROCESSES = 200;
// With these, a replay waits only for what must be done in order. Each takes about 190 MB.
const MOST_PROCESSES = 3;

/** For a replay of so many messages: one for each core that it leaves spare. */
export function extractorsOnSpareCores(extractorFolder: string | undefined, messages: number) {
  const length = messages < WORTH_PROCESSES ? 0 : Math.min(availableParallelism() - 1, MOST_PROCESSES);
  return Array.from({ length }, () => extractorFor({ extractorFolder }, realWorld));
}

const loaded = new Map<string, Extractor>();

/** The model in this process, loaded once however many replays use it. */
export function extractorHere(folder = shipped("model")): Extractor {
  const extractor = loaded.get(folder) ?? extractorOn(encoderIn(folder));
  loaded.set(folder, extractor);
  return extractor;
}
