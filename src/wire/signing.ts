import { Webhook } from "standardwebhooks";
import { UsageError } from "../events/errors.ts";
import { SECOND } from "../events/time.ts";
import { jsonHeaders } from "./http.ts";

/** A `whsec_` secret is a key in base64, as Standard Webhooks has it. Any other is the key as typed. */
function signerOf(secret: string, setting: string): Webhook {
  try {
    return secret.startsWith("whsec_") ? new Webhook(secret) : new Webhook(Buffer.from(secret), { format: "raw" });
  } catch {
    throw new UsageError(`${setting} starts with whsec_, but the rest is not base64. Copy it again, whole.`);
  }
}

/** Makes the headers of a JSON request that is signed as Standard Webhooks says. */
export function signingWith(secret: string, setting: string) {
  const signer = signerOf(secret, setting);
  return (id: string, now: number, body: string) => ({
    ...jsonHeaders(),
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now / SECOND)),
    "webhook-signature": signer.sign(id, new Date(now), body),
  });
}
