// The process that `extractorInChild` starts. Its one argument is the model's folder.
import { describe, UsageError } from "../../events/errors.ts";
import { extractorOn } from "../../extraction/extractor.ts";
import type { ChildRequest, ChildResponse } from "./in-child.ts";
import { encoderIn } from "./onnx.ts";

const extractor = extractorOn(encoderIn(process.argv[2] ?? ""));

process.on("message", async ({ id, method, args }: ChildRequest) => {
  const answer: ChildResponse = await (extractor[method] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (result) => ({ id, result }),
    (error: unknown) => ({ id, error: describe(error), isUsage: error instanceof UsageError }),
  );
  process.send?.(answer);
});
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole group, and the parent may still have a push to judge.
process.on("SIGINT", () => {});
