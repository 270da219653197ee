import { createCipheriv, createDecipheriv, hkdfSync } from "node:crypto";

const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };
// Each sealing has a key of its own, from its salt, so the nonce need not vary.
const NONCE = Buffer.alloc(12);

/** 256 bits for one owner and one purpose. No other owner's tell anything of them. */
export const derived = (key: string, owner: string, purpose: string): Buffer =>
  Buffer.from(hkdfSync("sha256", key, owner, purpose, 32));

/** `salt` must be new and random. What is sealed for one owner cannot be opened as another's. */
export function sealed(data: object, key: string, owner: string, salt: string): string {
  const cipher = createCipheriv(CIPHER, derived(key, owner, `sealed ${salt}`), NONCE, TAG);
  const body = Buffer.concat([cipher.update(JSON.stringify(data)), cipher.final()]);
  return ["1", salt, body.toString("base64url"), cipher.getAuthTag().toString("base64url")].join(".");
}

/** Undefined for another key, another owner, or a text that was changed. */
export function unsealed(text: string, key: string, owner: string): Record<string, unknown> | undefined {
  const [, salt, body = "", tag = ""] = text.split(".");
  const decipher = createDecipheriv(CIPHER, derived(key, owner, `sealed ${salt}`), NONCE, TAG);
  try {
    decipher.setAuthTag(Buffer.from(tag, "base64url"));
    return JSON.parse(Buffer.concat([decipher.update(body, "base64url"), decipher.final()]).toString());
  } catch {
    return undefined;
  }
}
