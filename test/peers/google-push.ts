import { once } from "node:events";
import { createServer } from "node:tls";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { chromiumPath } from "../../scripts/chromium.ts";
import { scratchFolder, standInServer } from "../stand-ins.ts";
import { certificate } from "./certificate.ts";
import { signer } from "./push-service.ts";

// Chromium's checkin.proto and mcs.proto, as far as a push needs them.
const [VERSION, LOGIN_RESPONSE, DATA_MESSAGE] = [41, 3, 8];

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);
const sized = (...parts) => {
  const bytes = parts.flatMap((part) => [...Buffer.from(part)]);
  return [...varint(bytes.length), ...bytes];
};
const field = (number, ...parts) => [...varint((number << 3) | 2), ...sized(...parts)];
const fixed64 = (number, value) => [(number << 3) | 1, value, 0, 0, 0, 0, 0, 0, 0];
const CHECKED_IN = String.fromCharCode(1 << 3, 1, ...fixed64(7, 1), ...fixed64(8, 2));

/**
 * Google's push service on loopback, for a real Chromium: it checks the browser in, registers its subscriptions, and
 * hands it each push unopened. Set `hangs` to have it take a push and never answer.
 */
export async function standInGooglePush() {
  const [registrations, lines] = [[], new Set()];
  const connections = createServer(certificate(), (line) => {
    line.on("error", () => {}).on("close", () => lines.delete(line));
    line.once("data", () => {
      line.write(Buffer.from([VERSION, LOGIN_RESPONSE, ...sized(field(1, "stand-in"))]));
      lines.add(line);
    });
  });
  await once(connections.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void connections.close());

  function deliver(form, { headers }, sealed) {
    const data = Object.entries({ subtype: form.get("X-subtype"), "content-encoding": headers["content-encoding"] });
    const message = sized(
      field(3, form.get("sender")),
      field(5, form.get("app")),
      ...data.map(([key, value]) => field(7, field(1, key), field(2, value))),
      field(9, `${server.requests.length}`),
      field(21, sealed),
    );
    for (const line of lines) line.write(Buffer.from([DATA_MESSAGE, ...message]));
  }

  const server = await standInServer((request, _, bytes) => {
    if (request.url === "/checkin") return { body: CHECKED_IN };
    if (request.url === "/register") return { body: `token=${registrations.push(new URLSearchParams(request.body))}` };
    if (service.hangs) return undefined;
    const [form, from] = [registrations[request.url.slice(1) - 1], signer(request.headers.authorization)];
    if (from?.aud !== server.url || from.key !== form.get("sender")) return { code: 403 };
    deliver(form, request, bytes);
    return { code: 201 };
  });

  const args = [
    "--disable-gpu",
    "--ignore-certificate-errors",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--gcm-checkin-url=${server.url}/checkin`,
    `--gcm-registration-url=${server.url}/register`,
    `--gcm-mcs-endpoint=https://127.0.0.1:${connections.address().port}`,
  ];
  const service = {
    ...server,
    hangs: false,
    lines,
    /** Chromium subscribes only with a profile on disk. */
    open: (options) =>
      chromium.launchPersistentContext(scratchFolder(), { ...options, executablePath: chromiumPath, args }),
  };
  return service;
}
