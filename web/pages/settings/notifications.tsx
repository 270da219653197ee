import { useEffect, useState } from "preact/hooks";
import type { PushState } from "../../../src/server/web/push.ts";
import { call, PATIENCE_MS } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { canPush, listensTo, turnOff, turnOn } from "../../lib/push.ts";
import { tap, tapNotice } from "../../lib/tap.ts";
import { capitalised, counted } from "../../lib/words.ts";

async function sendTest(): Promise<void> {
  tapNotice.set({ text: "Asking the push service…" });
  // The daemon waits for the push service as long as we would wait for the daemon.
  await call("POST", "/api/push/test", undefined, { patienceMs: 2 * PATIENCE_MS });
  tapNotice.set({ text: "A test is on its way." });
}

function ThisDevice({ signedWith, here, devices }: { signedWith: string; here: boolean; devices: number }) {
  const [listens, setListens] = useState<boolean>();
  const [busy, setBusy] = useState(false);
  useEffect(() => void listensTo(signedWith).then(setListens, () => setListens(false)), [signedWith]);
  // The browser has dropped its half, so the daemon's would be a device that does not exist.
  const isGone = here && listens === false && !busy;
  useEffect(() => void (isGone && turnOff().catch(() => {})), [isGone]);
  if (listens === undefined) return null;

  const isOn = here && listens;
  const others = devices - Number(here);
  async function toggle(): Promise<void> {
    if (busy) return;
    setBusy(true);
    await tap(
      async () => {
        await (isOn ? turnOff() : turnOn(signedWith));
        setListens(!isOn);
      },
      { takesLong: true },
    );
    setBusy(false);
  }
  return (
    <>
      <div>
        <p class="prose">{isOn ? "On for this device." : "Off for this device."}</p>
        {others > 0 && <p class="aside">{capitalised(counted(others, "other device"))} will be told.</p>}
        {others === 0 && !isOn && <p class="aside">Until a device has them on, a push waits on Today.</p>}
      </div>
      <div class="actions">
        <button type="button" class={isOn ? undefined : "strong"} aria-busy={busy} onClick={toggle}>
          {isOn ? "Turn off" : "Turn on"}
        </button>
        {isOn && (
          <button type="button" class="plain" onClick={() => tap(sendTest, { takesLong: true })}>
            Send a test
          </button>
        )}
      </div>
    </>
  );
}

function controlFor({ state, key, here, devices }: PushState) {
  if (state === "other_channel") return null;
  if (key === null) return <p class="prose">Nothing reaches your phone yet, so a push waits on Today.</p>;
  if (canPush) return <ThisDevice signedWith={key} here={here} devices={devices} />;
  return (
    <>
      <p class="prose">This browser cannot show notifications yet.</p>
      <p class="aside">
        {window.isSecureContext
          ? "On an iPhone or iPad, choose Share, then Add to Home Screen, and open Insula from there."
          : "Open Insula at its HTTPS address."}
      </p>
    </>
  );
}

/** Whether this device takes the app's own pushes, where those are the channel. */
export function WebPush() {
  const push = useLive<PushState>("/api/push");
  return push ? controlFor(push) : null;
}
