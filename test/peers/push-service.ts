import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { standInServer } from "../stand-ins.ts";

const fromBase64 = (text) => Buffer.from(text, "base64url");
const derived = (key, salt, info, bytes) => Buffer.from(hkdfSync("sha256", key, salt, info, bytes));

/** RFC 8291, as a browser does it, and with none of the sender's code. */
function decrypted(body, { pair, auth }) {
  const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), pair.getPublicKey(), sender]);
  const key = derived(pair.computeSecret(sender), auth, info, 32);
  const decipher = createDecipheriv(
    "aes-128-gcm",
    derived(key, salt, "Content-Encoding: aes128gcm\0", 16),
    derived(key, salt, "Content-Encoding: nonce\0", 12),
  ).setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
}

/** RFC 8292: who signed, and what they claim. Undefined for a bad signature. */
export function signer(authorization = "") {
  const [, head, claims, signature, key] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization) ?? [];
  if (!key) return undefined;
  const [x, y] = [1, 33].map((start) => fromBase64(key).toString("base64url", start, start + 32));
  const checker = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  const good = verify("sha256", signed, { key: checker, dsaEncoding: "ieee-p1363" }, fromBase64(signature));
  return good ? { key, ...JSON.parse(fromBase64(claims).toString()) } : undefined;
}

/** A push service, and the browsers that are subscribed at it. Set a device's `code` to have it answer that. */
export async function standInPushService() {
  const devices = [];
  const server = await standInServer(({ url, headers }, _, body) => {
    const device = devices[url.slice(1)];
    const from = signer(headers.authorization);
    if (from?.aud !== server.url || from.key !== (device.key ?? from.key)) return { code: 403 };
    if (headers["content-encoding"] !== "aes128gcm" || !headers.ttl) return { code: 400 };
    if (body.length > 4096) return { code: 413 };
    if (device.code === 201) device.received.push(decrypted(body, device));
    return { code: device.code };
  });
  return {
    ...server,
    env: { INSULA_PUBLIC_URL: "https://insula.example.com", INSULA_PUSH_SERVICES: server.url },
    /** Given a `key`, it takes only what was signed with that. */
    newDevice(key) {
      const [pair, auth] = [createECDH("prime256v1"), randomBytes(16)];
      const keys = { p256dh: pair.generateKeys("base64url"), auth: auth.toString("base64url") };
      const subscription = { endpoint: `${server.url}/${devices.length}`, expirationTime: null, keys };
      devices.push({ pair, auth, key, subscription, code: 201, received: [] });
      return devices.at(-1);
    },
  };
}
