import { spawn } from "node:child_process";
import colors from "picocolors";
import { renderUnicodeCompact } from "uqr";
import type { Link } from "../../server/web/sign-in.ts";
import type { Env } from "../../settings/home.ts";
import { callDaemon, findDaemon } from "../client.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", linux: "xdg-open" };

export const linkTo = (to: string, env?: Env) => callDaemon<Link>("POST", "/api/links", { to }, env);

/** Signs this machine's browser in, with a link of its own, where someone is sitting at it. */
export async function openBrowser(env?: Env): Promise<void> {
  const opener = OPENERS[process.platform];
  const { SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  const hasScreen = !SSH_CONNECTION && (process.platform === "darwin" || DISPLAY || WAYLAND_DISPLAY);
  if (!opener || !hasScreen || !process.stdout.isTTY) return;
  const url = `${findDaemon(env).url}/${new URL((await linkTo("app", env)).url).hash}`;
  // A link is printed too, so a machine with no opener loses nothing.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

const TERMS: Record<string, string> = {
  app: "It signs one browser in, within ten minutes.",
  screen: "It opens the screen and nothing else, until you revoke it in the app's Settings.",
  hub: "It opens the hub and logs doses, until you revoke it in the app's Settings.",
  widget: "Paste that script into Scriptable, and add its widget to your home screen.",
};

export async function open(what: string, flags: { signOut?: boolean; json?: boolean }): Promise<void> {
  if (flags.signOut) {
    const answer = await callDaemon("POST", "/api/sign-out", { everywhere: true });
    return console.log(
      flags.json
        ? JSON.stringify(answer)
        : "Every browser, screen, hub and widget is signed out. Web Push is off until you turn it on again in Settings.",
    );
  }
  const link = await linkTo(what);
  if (flags.json) return console.log(JSON.stringify(link));
  // A camera wants dark on light, whatever the terminal's colours are.
  const code = renderUnicodeCompact(link.url, { border: 2 }).replace(/.+/g, (row) => colors.bgBlack(colors.white(row)));
  if (link.isPublic && !link.script && process.stdout.isTTY) console.log(`${code}\n`);
  console.log(link.script ?? link.url);
  console.error(TERMS[what]);
  if (!link.isPublic) console.error("For a phone, and a QR code, set INSULA_PUBLIC_URL (docs/app.md).");
  if (what === "app") await openBrowser();
}
