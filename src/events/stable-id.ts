import { createHash } from "node:crypto";
import { LIMITS } from "./limits.ts";

/** The same parts give the same id on every machine and in every run. */
export const stableId = (...parts: (string | number)[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);

/** PostgreSQL cannot index a long text, so an id or an address past the limit is known by its start and a digest. */
export const withinKeyLimit = (key: string): string =>
  Buffer.byteLength(key) <= LIMITS.keyBytes ? key : `${[...key.slice(0, 200)].slice(0, 100).join("")}#${stableId(key)}`;
