import type { Encoder } from "../../src/extraction/encoding/encoder.ts";
import { type Extractor, extractorOn } from "../../src/extraction/extractor.ts";
import { encoderIn } from "../../src/models/encoder/onnx.ts";
import type { Timeline } from "./timeline.ts";

const TAKES_MS = 50;
const load = encoderIn("model");
const answers = new Map<string, Promise<Float32Array>>();

/** The stories repeat their words, so most windows have been scored before. */
async function remembering(): Promise<Encoder> {
  const encoder = await load();
  return {
    ...encoder,
    run(input) {
      const key = `${input.ids} ${input.bits}`;
      const answer = answers.get(key) ?? encoder.run(input);
      answers.set(key, answer);
      return answer;
    },
  };
}

/** The real extractor, in simulated time: each call takes a moment, in which the process may die. */
export function extractor(timeline: Timeline, wait: (ms: number) => Promise<void>): Extractor {
  const real = extractorOn(remembering);
  function later<Result>(work: Promise<Result>): Promise<Result> {
    timeline.standStillFor(work);
    return wait(TAKES_MS).then(() => work);
  }
  return {
    read: (envelope, zone) => later(real.read(envelope, zone)),
    compare: (earlier, next) => later(real.compare(earlier, next)),
    privacyOf: (text) => later(real.privacyOf(text)),
  };
}
