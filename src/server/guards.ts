import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Config } from "../settings/all.ts";
import type { Caller } from "./routes.ts";

export type Names = Pick<Config, "host" | "publicUrl" | "allowedHosts">;

const parsed = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);
const hostnameOf = (host: string) => parsed(`http://${isIP(host) === 6 ? `[${host}]` : host}`)?.hostname;

function isOurs(hostname: string, { host, publicUrl, allowedHosts }: Names): boolean {
  const known = ["localhost", "127.0.0.1", "::1", host, ...allowedHosts].map(hostnameOf);
  if (known.includes(hostname) || hostname === parsed(publicUrl ?? "")?.hostname) return true;
  // A page cannot rebind a bare address, and a daemon that listens on all of them cannot list them.
  return (host === "0.0.0.0" || host === "::") && isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Keeps out another site's pages, whether they call across origins or point their own name at this machine. */
export const ownSiteOnly =
  (names: () => Names): MiddlewareHandler =>
  (context, next) => {
    const { host = "", origin } = context.req.header();
    if (!isOurs(hostnameOf(host) ?? "", names())) {
      const message = "That Host is not one of this daemon's names. Add it to INSULA_ALLOWED_HOSTS if it should be.";
      throw new HTTPException(403, { message });
    }
    const from = parsed(origin ?? "");
    const ours = from && (from.host === host.toLowerCase() || from.origin === parsed(names().publicUrl ?? "")?.origin);
    if (origin !== undefined && !ours)
      throw new HTTPException(403, { message: "A page from another origin may not call this daemon." });
    return next();
  };

export type CallerFor = (token: string) => Promise<Caller | undefined>;

/** The one place where a token becomes an owner's mind. */
export const behindToken =
  (callerFor: CallerFor, roles: Caller["role"][]): MiddlewareHandler<{ Variables: Caller }> =>
  async (context, next) => {
    const token = /^Bearer +(\S+) *$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const caller = token === undefined ? undefined : await callerFor(token);
    if (!caller || !roles.includes(caller.role)) {
      const error = caller
        ? "An agent's token opens /mcp alone."
        : "The token is missing or wrong. Send Authorization: Bearer TOKEN, with INSULA_TOKEN or the home's token file.";
      return context.json({ error }, 401, { "WWW-Authenticate": "Bearer" });
    }
    context.set("role", caller.role);
    context.set("mind", caller.mind);
    return next();
  };
