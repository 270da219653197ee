// The real model. It takes most of a month's CPU unless what it is shown has been scored before, so it is shown each
// message with one sender's name, and each pair with one or two times.
import type { Encoder } from "../../src/extraction/encoding/encoder.ts";
import type { Envelope } from "../../src/extraction/encoding/envelope.ts";
import { type Extractor, extractorOn } from "../../src/extraction/extractor.ts";
import { encoderIn } from "../../src/models/encoder/onnx.ts";

const load = encoderIn("model");
const answers = new Map<string, Promise<Float32Array>>();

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

function plain<Shown extends Envelope>(shown: Shown, text = shown.message.text): Shown {
  const sender = shown.message.fromOwner ? {} : { from: "perrin@example.com", fromName: "Perrin" };
  const subject = shown.message.subject?.replace(/\d+/, "100");
  return { ...shown, message: { ...shown.message, ...sender, subject, text }, spans: undefined };
}

export function modelOf(release: number): Extractor {
  const real = extractorOn(() => encoderOf(release));
  return {
    read: (envelope, zone) => real.read(plain(envelope), zone),
    compare(earlier, later) {
      const [first, second] = [earlier.message.text, later.message.text];
      const isOneTime = TIME.exec(first)?.[0] === TIME.exec(second)?.[0];
      return real.compare(
        plain(earlier, first.replace(TIME, "Monday at 5pm")),
        plain(later, second.replace(TIME, isOneTime ? "Monday at 5pm" : "Friday at 9am")),
      );
    },
    // Every push then shows its whole text, and any secret in it.
    privacyOf: async () => 0,
  };
}
