import { createCipheriv, createDecipheriv, hkdfSync } from "node:crypto";
import { UsageError } from "../../events/errors.ts";

const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };
// Each sealing has a key of its own, from its salt, so the nonce need not vary.
const NONCE = Buffer.alloc(12);

/** 256 bits for one owner and one purpose. No other owner's tell anything of them. */
export const derived = (fleetKey: string | undefined, owner: string, purpose: string): Buffer =>
  Buffer.from(hkdfSync("sha256", needed(fleetKey), owner, purpose, 32));

function needed(fleetKey: string | undefined): string {
  if (fleetKey) return fleetKey;
  throw new UsageError(
    "Owners' credentials are encrypted with INSULA_FLEET_KEY, which is not set. " +
      "Give every process the same one. A new fleet can make it with: openssl rand -hex 32",
  );
}

/** `salt` must be new and random. What is sealed for one owner cannot be opened as another's. */
export function sealed(data: object, fleetKey: string | undefined, owner: string, salt: string): string {
  const cipher = createCipheriv(CIPHER, derived(fleetKey, owner, `sealed ${salt}`), NONCE, TAG);
  const body = Buffer.concat([cipher.update(JSON.stringify(data)), cipher.final()]);
  return ["1", salt, body.toString("base64url"), cipher.getAuthTag().toString("base64url")].join(".");
}

export function unsealed(text: string, fleetKey: string | undefined, owner: string): Record<string, unknown> {
  const [, salt, body = "", tag = ""] = text.split(".");
  const decipher = createDecipheriv(CIPHER, derived(fleetKey, owner, `sealed ${salt}`), NONCE, TAG);
  try {
    decipher.setAuthTag(Buffer.from(tag, "base64url"));
    return JSON.parse(Buffer.concat([decipher.update(body, "base64url"), decipher.final()]).toString());
  } catch (cause) {
    throw new UsageError("INSULA_FLEET_KEY is not the key that encrypted this fleet's credentials. Set that one.", {
      cause,
    });
  }
}
