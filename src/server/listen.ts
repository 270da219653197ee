import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { describe, UsageError } from "../events/errors.ts";
import { SECOND } from "../events/time.ts";
import type { World } from "../run/real-world.ts";
import { localUrl } from "../settings/address.ts";
import type { Config } from "../settings/all.ts";
import type { Routes } from "./routes.ts";

const LAST_ANSWERS_MS = SECOND;

/** Returns the address that the app is now served at. */
export async function listen(server: Server, app: Routes, { host, port }: Config): Promise<string> {
  server.on(
    "request",
    getRequestListener((request, env) => app.fetch(native(request), env), { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(port, host), "listening");
    return localUrl(host, (server.address() as AddressInfo).port);
  } catch (cause) {
    const message =
      (cause as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} on ${host} is in use. Stop the program that holds it, or set INSULA_PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${describe(cause)}). Check INSULA_HOST and INSULA_PORT.`;
    throw new UsageError(message, { cause });
  }
}

/** The body limit copies a request of no stated length, such as a DELETE, which only Node's own kind of Request allows. */
function native(request: Request): Request {
  const { url, method, headers } = request;
  if (method === "GET" || method === "HEAD" || headers.has("content-length")) return request;
  return new Request(url, { method, headers, body: request.body, signal: request.signal, duplex: "half" });
}

/** Lets the requests under way be answered, then cuts whatever streams are still open. */
export async function close(server: Server, world: World): Promise<void> {
  const callOff = world.after(LAST_ANSWERS_MS, () => server.closeAllConnections());
  await new Promise((resolve) => server.close(resolve));
  callOff();
}
