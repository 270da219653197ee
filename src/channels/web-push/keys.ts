import { createECDH, createHash, ECDH } from "node:crypto";

const CURVE = "prime256v1";

/** The pair that signs each push (RFC 8292). The same secret always gives the same pair. */
export function keysFrom(secret: string): { publicKey: string; privateKey: string } {
  const privateKey = createHash("sha256").update(secret).digest();
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey);
  return { publicKey: pair.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

/** Whether a push can be encrypted to this key. */
export function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, CURVE, "base64url", "base64url", "uncompressed") === key;
  } catch {
    return false;
  }
}
