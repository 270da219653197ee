// The real model. It takes most of a month's CPU unless what it is shown has been scored before, so it is shown each
// message with one sender's name, and each pair as texts with one or two times.
import type { Encoder } from "../../src/extraction/encoding/encoder.ts";
import type { Envelope } from "../../src/extraction/encoding/envelope.ts";
import { bitsOf } from "../../src/extraction/encoding/labels.ts";
import { type Extractor, extractorOn } from "../../src/extraction/extractor.ts";
import { encoderIn } from "../../src/models/encoder/onnx.ts";

const load = encoderIn("model");
// Each planted fault has a bundle of its own, and they all share these.
const shared = globalThis as { simulatedScores?: Map<string, Promise<Float32Array>> };
shared.simulatedScores ??= new Map();
const answers = shared.simulatedScores;

/** Each release after the first gives scores of its own. */
async function encoderOf(release: number): Promise<Encoder> {
  const encoder = await load();
  return {
    ...encoder,
    version: `release ${release}`,
    async run(input) {
      const key = `${input.ids} ${input.bits}`;
      const answer = answers.get(key) ?? encoder.run(input);
      answers.set(key, answer);
      const scores = await answer;
      const columns = scores.length / input.ids.length;
      const shifts = Array.from({ length: columns }, (_, column) => Math.sin(release * (1 + column)));
      return scores.map((score, index) => score + (shifts[index % columns] ?? 0));
    },
  };
}

const TIME = /(?:\w+day at )?\d+[ap]m/;

function plain(shown: Envelope): Envelope {
  const sender = shown.message.fromOwner ? {} : { from: "perrin@example.com", fromName: "Perrin" };
  return { ...shown, message: { ...shown.message, ...sender } };
}

function asText({ message, ownersNames }: Envelope, time: string): Envelope {
  const text = message.text.replace(TIME, time).replace(/KS \d+/, "KS 100");
  const bits = bitsOf({ fromOwner: message.fromOwner });
  return plain({ ownersNames, bits, message: { ...message, source: "sms", subject: undefined, text } });
}

export function modelOf(release: number): Extractor {
  const real = extractorOn(() => encoderOf(release));
  return {
    read: (envelope, zone) => real.read(plain(envelope), zone),
    compare(earlier, later) {
      const isOneTime = TIME.exec(earlier.message.text)?.[0] === TIME.exec(later.message.text)?.[0];
      return real.compare(
        asText(earlier, "Monday at 5pm"),
        asText(later, isOneTime ? "Monday at 5pm" : "Friday at 9am"),
      );
    },
    // Every push then shows its whole text, and any secret in it.
    privacyOf: async () => 0,
  };
}
