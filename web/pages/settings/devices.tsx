import { useState } from "preact/hooks";
import type { Holder } from "../../../src/server/web/devices.ts";
import type { Link } from "../../../src/server/web/sign-in.ts";
import { call, type Items, path, signedOut } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { Twice } from "../../parts/forms.tsx";
import { Listed, Section } from "../../parts/page.tsx";
import { QrCode } from "../../parts/qr-code.tsx";

const DOORS = {
  app: ["Another device", "It signs one browser in, within ten minutes."],
  screen: ["The screen", "It shows what I chose to show, and opens nothing else."],
  hub: ["The hub", "It shows the day’s doses and when you are busy, and can log a dose."],
  widget: ["The widget", "Paste this into Scriptable, and add its widget to your home screen."],
} as const;

type Door = keyof typeof DOORS;

const KINDS: Record<Holder["kind"], string> = {
  session: "A browser",
  link: "A sign-in link",
  screen: "The screen",
  hub: "The hub",
  widget: "The widget",
  subscription: "A device with no session",
};

function Held({ holder: { id, kind, device, madeAt, usedAt, notified, isThisOne } }: { holder: Holder }) {
  const clock = useClock();
  const facts = [
    isThisOne ? "This one" : usedAt ? `Last used ${clock.when(usedAt)}` : "No use on record",
    kind !== "session" && device,
    madeAt && `made ${clock.when(madeAt)}`,
    notified && "gets notifications",
  ];
  return (
    <Listed text={(kind === "session" && device) || KINDS[kind]} aside={facts.filter(Boolean).join(" · ")}>
      {!isThisOne && <Twice does={() => call("DELETE", path`/api/links/${id}`)}>Revoke</Twice>}
    </Listed>
  );
}

export function Devices() {
  const holders = useLive<Items<Holder>>("/api/links")?.items ?? [];
  const [made, setMade] = useState<Link & { to: Door }>();
  async function make(to: Door): Promise<void> {
    const link = await tap(() => call<Link>("POST", "/api/links", { to }));
    setMade(link && { ...link, to });
  }
  async function signOut(everywhere: boolean): Promise<void> {
    await call("POST", "/api/sign-out", { everywhere });
    signedOut.set(true);
  }
  return (
    <>
      <Section title="Links" about="Each opens one thing.">
        <div class="actions">
          {(Object.keys(DOORS) as Door[]).map((to) => (
            <button key={to} type="button" aria-pressed={made?.to === to} onClick={() => make(to)}>
              {DOORS[to][0]}
            </button>
          ))}
        </div>
        {made && (
          <div class="form made">
            {!made.script && <QrCode text={made.url} />}
            <textarea
              readOnly
              rows={made.script ? 6 : 3}
              aria-label={made.script ? "The widget’s script" : "The link"}
              value={made.script ?? made.url}
              onFocus={(event) => event.currentTarget.select()}
            />
            <p class="aside">
              {DOORS[made.to][1]} {!made.isPublic && "Another device may need INSULA_PUBLIC_URL to be set."}
            </p>
          </div>
        )}
      </Section>
      <Section title="Signed in" about="Each session, link and device.">
        <ul class="list">
          {holders.map((holder) => (
            <Held key={holder.id} holder={holder} />
          ))}
        </ul>
        {holders.some(({ notified }) => notified) && (
          <p class="aside">A device that is signed out gets no more notifications.</p>
        )}
        <div class="actions">
          <button type="button" onClick={() => tap(() => signOut(false))}>
            Sign out here
          </button>
          <Twice does={() => signOut(true)}>End every session and link</Twice>
        </div>
      </Section>
    </>
  );
}
