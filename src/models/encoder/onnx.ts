import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describe, UsageError } from "../../events/errors.ts";
import type { Encoder, EncoderInput } from "../../extraction/encoding/encoder.ts";
import { FEATURES, HEADS } from "../../extraction/encoding/labels.ts";

// This version of onnxruntime-node names a file of types that it does not hold. It exports what this package does.
type Runtime = typeof import("onnxruntime-common");

const sha256 = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");

async function filesIn(folder: string) {
  const manifest = await readFile(join(folder, "model.json"));
  const { features, heads, sha256: digests } = JSON.parse(manifest.toString());
  if (!isDeepStrictEqual([features, heads], [FEATURES, HEADS])) throw new Error("it was trained for another release");
  const checked = async (name: string) => {
    const bytes = await readFile(join(folder, name));
    if (sha256(bytes) !== digests[name]) throw new Error(`${name} is damaged`);
    return bytes;
  };
  return {
    version: sha256(manifest).slice(0, 8),
    graph: await checked("encoder.onnx"),
    vocabulary: await checked("tokenizer.json"),
    glance: await checked("glance.bin"),
  };
}

const isSet = (bits: number, feature: number) => (bits >> feature) & 1;

/** The weights are one a token, then one a feature, then a bias. */
function glanceWith(bytes: Buffer): Encoder["glance"] {
  const weight = (index: number) => bytes.readFloatLE(4 * index);
  const firstFeature = bytes.length / 4 - FEATURES.length - 1;
  return ({ ids, bits: [bits = 0] }) => {
    const tokens = [...new Set(ids)];
    return (
      tokens.reduce((sum, id) => sum + weight(id), 0) / Math.sqrt(tokens.length) +
      FEATURES.reduce((sum, _, feature) => sum + isSet(bits, feature) * weight(firstFeature + feature), 0) +
      weight(firstFeature + FEATURES.length)
    );
  };
}

async function load(folder: string): Promise<Encoder> {
  const { version, graph, vocabulary, glance } = await filesIn(folder);
  const { tokenizerFrom } = await import("./tokenizer.ts");
  const { InferenceSession, Tensor } = createRequire(import.meta.url)("onnxruntime-node") as Runtime;
  // Further threads would each spin on a core between passes, and this runtime has no switch to stop that.
  const session = await InferenceSession.create(graph, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  async function run({ ids, bits }: EncoderInput): Promise<Float32Array> {
    const features = new Float32Array(ids.length * FEATURES.length).map((_, at) =>
      isSet(bits[Math.floor(at / FEATURES.length)] ?? 0, at % FEATURES.length),
    );
    const { scores } = await session.run({
      ids: new Tensor("int32", Int32Array.from(ids), [1, ids.length]),
      features: new Tensor("float32", features, [1, ids.length, FEATURES.length]),
    });
    return scores?.data as Float32Array;
  }
  return { version, tokenize: tokenizerFrom(vocabulary.toString()), glance: glanceWith(glance), run };
}

/** The model in a folder, in this process. It is loaded at its first use, and a load that failed is tried again. */
export function encoderIn(folder: string): () => Promise<Encoder> {
  let loading: Promise<Encoder> | undefined;
  return () => {
    loading ??= load(folder).catch((cause: unknown) => {
      loading = undefined;
      const why = Object(cause).code === "ENOENT" ? "a file is missing" : describe(cause).split("\n")[0];
      throw new UsageError(
        `The extractor's model in ${folder} cannot be loaded: ${why}. Install Insula again, or set extractorFolder to a whole model.`,
        { cause },
      );
    });
    return loading;
  };
}
