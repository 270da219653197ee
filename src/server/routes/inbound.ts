import { cors } from "hono/cors";
import type { Buttons } from "../../channels/buttons.ts";
import { inboundText, signedByTwilio, type Twilio } from "../../channels/twilio.ts";
import { EXPIRED } from "../../mind/choices/choices.ts";
import type { MindPort } from "../../port/port.ts";
import { Refusal } from "../refusals.ts";
import type { Routes } from "../routes.ts";

/** For the two routes that take a signature in place of the token. */
export interface Inbound {
  /** In a fleet the path names the owner. Undefined when there is no such one. */
  inbound(
    owner?: string,
  ): Promise<{ mind: MindPort; publicUrl?: string; buttons: Buttons; twilio?: Twilio } | undefined>;
}

const pathsTo = (path: string) => [path, `/owners/:owner${path}`];

/** The ticket is all the proof there is, so any origin may bring it: ntfy's web app is one. */
export function pressRoute(routes: Routes, behind: Inbound): void {
  const paths = pathsTo("/press/:ticket");
  routes.on(["OPTIONS", "POST"], paths, cors({ allowMethods: ["POST"] }));
  routes.on("POST", paths, async (context) => {
    const way = await behind.inbound(context.req.param("owner"));
    const chosen = way?.buttons.read(context.req.param("ticket") ?? "", way.mind.now());
    const answer = chosen && (await way?.mind.pressButton(chosen));
    if (!answer) throw new Refusal("bad_signature", EXPIRED);
    return context.json({ answer });
  });
  // Link previews and scanners fetch every link that they see.
  routes.on("GET", paths, () => {
    throw new Refusal("wrong_method", "This is a button, which takes a POST. Nothing was changed.");
  });
}

export function twilioRoute(routes: Routes, behind: Inbound): void {
  routes.on("POST", pathsTo("/twilio"), async (context) => {
    const { mind, twilio, publicUrl } = (await behind.inbound(context.req.param("owner"))) ?? {};
    if (!mind || !twilio || !publicUrl)
      throw new Refusal("bad_signature", "Texts need Twilio's settings and INSULA_PUBLIC_URL.");
    const form = new URLSearchParams(await context.req.text());
    const called = new URL(`${publicUrl.replace(/\/+$/, "")}/twilio${new URL(context.req.url).search}`);
    if (!signedByTwilio(twilio.token, called, form, context.req.header("x-twilio-signature") ?? ""))
      throw new Refusal(
        "bad_signature",
        "The signature is wrong. Twilio must call INSULA_PUBLIC_URL followed by /twilio.",
      );
    await mind.receive(inboundText(twilio, form, mind.now()));
    // Empty, since anything in it would be texted back.
    return context.body("<Response/>", 200, { "Content-Type": "text/xml" });
  });
}
