import { z } from "@hono/zod-openapi";
import { deleteCookie, setCookie } from "hono/cookie";
import { DAY, MINUTE, SECOND, utc } from "../../events/time.ts";
import type { PassKind } from "../../port/passes.ts";
import type { MindPort } from "../../port/port.ts";
import type { TokenRole } from "../../settings/tokens.ts";
import { behindToken, cookieNameFor, sessionIn, tokenIn } from "../guards.ts";
import { Refusal } from "../refusals.ts";
import { type Caller, json, jsonBody, REFUSALS, type Routes, time } from "../routes.ts";
import type { AppContext } from "./context.ts";
import { deviceOf, deviceRoutes } from "./devices.ts";
import { scriptableWidget } from "./scriptable.ts";

const LINK_LASTS_MS = 10 * MINUTE;
const SESSION_LASTS_MS = 365 * DAY;
const UNTIL_SIGNED_OUT = Number.MAX_SAFE_INTEGER;

export const callerRoleOf = (kind: PassKind | TokenRole): Caller["role"] => (kind === "session" ? "owner" : kind);

/** What a pass in this mind's store opens. */
export async function holderOf(mind: MindPort, secret: string, userAgent?: string): Promise<Caller | undefined> {
  const kind = await mind.usePass(secret, deviceOf(userAgent));
  return kind && { role: callerRoleOf(kind), mind };
}

const token = z
  .string()
  .regex(/^[!-~]+$/)
  .optional()
  .catch(undefined);

/** The session's key, and the subscription that this browser has already. */
const offered = z.object({ key: token, endpoint: token }).catch({});

const asked = z.object({ to: z.enum(["app", "screen", "hub", "widget"]).default("app") });

const link = z.object({
  url: z.string().describe("Under INSULA_PUBLIC_URL, where that is set."),
  isPublic: z.boolean().describe("Whether it is."),
  expiresAt: time.nullable(),
  script: z.string().optional().describe("For the widget: a Scriptable script that holds its token."),
});

export type Link = z.output<typeof link>;

export function signInRoutes(routes: Routes, { world, names, callerFor }: AppContext): void {
  deviceRoutes(routes);
  routes.openapi(
    {
      method: "post",
      path: "/api/links",
      summary: "Make a link that signs one browser in, or one that opens a surface",
      request: jsonBody(asked),
      responses: { 201: json("The app's works once, within ten minutes. A surface's lasts.", link), ...REFUSALS },
    },
    async (context) => {
      const { to } = context.req.valid("json");
      const { mind } = context.var;
      const kind: PassKind = to === "app" ? "link" : to;
      const secret = world.newSecret();
      const expiresAt = to === "app" ? mind.now() + LINK_LASTS_MS : null;
      await mind.addLink(secret, kind, expiresAt ?? UNTIL_SIGNED_OUT);

      const { publicUrl } = names();
      const { origin } = new URL(publicUrl ?? context.req.header("origin") ?? context.req.url);
      const made = { isPublic: publicUrl !== undefined, expiresAt: expiresAt === null ? null : utc(expiresAt) };
      if (to === "widget") {
        const url = `${origin}/surface/widget`;
        return context.json({ ...made, url, script: scriptableWidget(url, secret) }, 201);
      }
      // A fragment reaches no proxy's log, and a link preview cannot use it up.
      return context.json({ ...made, url: `${origin}/${to === "app" ? "#/sign-in/" : `${to}#`}${secret}` }, 201);
    },
  );

  routes.post("/sign-in", behindToken(callerFor, ["link"]), async (context) => {
    const secret = world.newSecret();
    const { key = "", endpoint } = offered.parse(await context.req.json().catch(() => undefined));
    const first = await context.var.mind.signIn({
      link: tokenIn(context) ?? "",
      session: secret + key,
      lastsMs: SESSION_LASTS_MS,
      endpoint,
      replaces: sessionIn(context),
    });
    if (!first) throw new Refusal("unauthorized", "That link has been used.");
    setCookie(context, cookieNameFor(context), secret, {
      httpOnly: true,
      sameSite: "Strict",
      // Behind a proxy, only the browser knows that it came by HTTPS.
      secure: context.req.header("origin")?.startsWith("https:"),
      maxAge: SESSION_LASTS_MS / SECOND,
    });
    return context.json({ signedIn: true });
  });

  routes.openapi(
    {
      method: "post",
      path: "/api/sign-out",
      summary: "End this browser's session or, with `everywhere`, every session and link",
      request: jsonBody(z.object({ everywhere: z.boolean().optional() })),
      responses: { 200: json("They open nothing now.", z.object({ signedOut: z.literal(true) })), ...REFUSALS },
    },
    async (context) => {
      const { everywhere } = context.req.valid("json");
      const { mind } = context.var;
      await (everywhere ? mind.signOutEverywhere() : mind.signOut(tokenIn(context) ?? ""));
      deleteCookie(context, cookieNameFor(context));
      return context.json({ signedOut: true as const }, 200);
    },
  );
}
