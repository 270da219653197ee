import { createHash } from "node:crypto";

/** The same parts give the same id on every machine and in every run. */
export const stableId = (...parts: (string | number)[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
