import { createHash, timingSafeEqual } from "node:crypto";
import type { Config } from "./all.ts";
import { fileIn, readObject, readText, writeObject, writePrivately } from "./home.ts";

export const digest = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Digests are all one length, so the time taken tells nothing of a token. */
const sameDigest = (one: string, other: unknown): boolean =>
  typeof other === "string" && other.length === one.length && timingSafeEqual(Buffer.from(one), Buffer.from(other));

/** Undefined before the first start. */
export const ownerToken = ({ home, token }: Pick<Config, "home" | "token">): string | undefined =>
  token ?? (readText(fileIn(home, "token"))?.trim() || undefined);

export function ensureOwnerToken(config: Pick<Config, "home" | "token">, newSecret: () => string): string {
  const known = ownerToken(config);
  if (known) return known;
  const token = newSecret();
  writePrivately(fileIn(config.home, "token"), `${token}\n`);
  return token;
}

/** Runs `endAll` when the owner's token is not the one that this home last served. A crash midway runs it again. */
export async function whenTokenChanged(home: string, token: string, endAll: () => Promise<void>): Promise<void> {
  const path = fileIn(home, "lastToken");
  const last = readText(path)?.trim();
  if (last === digest(token)) return;
  if (last !== undefined) await endAll();
  writePrivately(path, `${digest(token)}\n`);
}

/**
 * A token that opens /mcp alone, in place of any that this agent had. It works at once, with or without a restart.
 * Only its digest is kept, so it cannot be shown again.
 */
export function issueAgentToken(home: string, agent: string, newSecret: () => string): string {
  const token = newSecret();
  const path = fileIn(home, "agentTokens");
  writeObject(path, { ...readObject(path), [agent]: digest(token) });
  return token;
}

/** At once, with or without a restart. */
export function endAgentToken(home: string, agent: string): void {
  const path = fileIn(home, "agentTokens");
  writeObject(path, { ...readObject(path), [agent]: undefined });
}

export type TokenRole = "owner" | "agent";

export function roleOf(presented: string, owner: string, home: string): TokenRole | undefined {
  const seen = digest(presented);
  if (sameDigest(seen, digest(owner))) return "owner";
  const agents = Object.values(readObject(fileIn(home, "agentTokens")));
  return agents.some((known) => sameDigest(seen, known)) ? "agent" : undefined;
}
