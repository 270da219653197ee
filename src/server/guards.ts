import { isIP } from "node:net";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import type { Config } from "../settings/all.ts";
import { answerWith, Refusal } from "./refusals.ts";
import type { Caller } from "./routes.ts";

export type HostNames = Pick<Config, "host" | "publicUrl" | "allowedHosts">;

const parsed = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);
const hostnameOf = (host: string) => parsed(`http://${isIP(host) === 6 ? `[${host}]` : host}`)?.hostname;

function isOurs(hostname: string, { host, publicUrl, allowedHosts }: HostNames): boolean {
  const known = ["localhost", "127.0.0.1", "::1", host, ...allowedHosts].map(hostnameOf);
  if (known.includes(hostname) || hostname === parsed(publicUrl ?? "")?.hostname) return true;
  // A page cannot rebind a bare address, and a daemon that listens on all of them cannot list them.
  return (host === "0.0.0.0" || host === "::") && isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Keeps out another site's pages, whether they call across origins or point their own name at this machine. */
export const ownSiteOnly =
  (names: () => HostNames): MiddlewareHandler =>
  (context, next) => {
    const { host = "", origin } = context.req.header();
    if (!isOurs(hostnameOf(host) ?? "", names())) {
      const message = "That Host is not one of this daemon's names. Add it to INSULA_ALLOWED_HOSTS if it should be.";
      throw new Refusal("foreign_host", message);
    }
    const from = parsed(origin ?? "");
    const ours = from && (from.host === host.toLowerCase() || from.origin === parsed(names().publicUrl ?? "")?.origin);
    if (origin !== undefined && !ours)
      throw new Refusal("foreign_origin", "A page from another origin may not call this daemon.");
    return next();
  };

export type CallerFor = (token: string, userAgent?: string) => Promise<Caller | undefined>;

/** A browser shares cookies among a host's ports, so two daemons there need two names. */
export const cookieNameFor = (context: Context): string => `insula${new URL(context.req.url).port}`;

/**
 * A browser sends a cookie to every port of its host. So over plain HTTP, where the host is seldom Insula's alone, a
 * session is the cookie and a key that only our own origin's pages hold. An event stream can send no header.
 */
export function sessionIn(context: Context): string | undefined {
  const cookie = getCookie(context, cookieNameFor(context));
  return cookie && cookie + (context.req.header("insula-key") ?? context.req.query("key") ?? "");
}

/** The bearer token or, for our own pages alone, the session. Another port's page counts as the same site. */
export function tokenIn(context: Context): string | undefined {
  const { authorization, "sec-fetch-site": from = "none" } = context.req.header();
  if (authorization !== undefined) return /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
  return from === "same-origin" || from === "none" ? sessionIn(context) : undefined;
}

/** The one place where a token becomes an owner's mind. */
export const behindToken =
  (callerFor: CallerFor, roles: Caller["role"][]): MiddlewareHandler<{ Variables: Caller }> =>
  async (context, next) => {
    const token = tokenIn(context);
    const caller = token === undefined ? undefined : await callerFor(token, context.req.header("user-agent"));
    if (!caller || !roles.includes(caller.role)) {
      const error =
        caller?.role === "agent"
          ? "An agent's token opens /mcp alone."
          : "The token is missing or wrong. Send Authorization: Bearer TOKEN, with INSULA_TOKEN or the home's token file.";
      return answerWith(context, new Refusal("unauthorized", error));
    }
    context.set("role", caller.role);
    context.set("mind", caller.mind);
    return next();
  };
