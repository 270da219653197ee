import { useEffect, useState } from "preact/hooks";
import type { AppStep, OfferedStep } from "../../../src/server/set-up/view.ts";
import type { PushState } from "../../../src/server/web/push.ts";
import type { Link } from "../../../src/server/web/sign-in.ts";
import { call } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useOverview } from "../../lib/overview.ts";
import { tap } from "../../lib/tap.ts";
import { Page } from "../../parts/page.tsx";
import { WebPush } from "../settings/notifications.tsx";
import { Output, type OutputEntry, Step } from "./step.tsx";

const GUIDE: Partial<Record<AppStep, [heading: string, lead: string]>> = {
  owner: ["Who are you?", "So that I know what is asked of you, and what you wrote yourself."],
  mail: ["Your mail", "I only ever read it, and it stays unread."],
  calendar: ["Your calendar", "I catch a message that clashes with it."],
  messages: ["Messages", "Your iMessages and texts, as this Mac keeps them."],
  beeper: ["Your chats", "WhatsApp, Signal, Slack, Messenger and more, through Beeper Desktop."],
  channel: ["Your phone", "Most of what I say waits on Today. This is for the rest."],
  model: ["A model, if you want one", "You can add one later, in Settings."],
  noticing: ["Your last two weeks", "See what I would have said, then choose whether I speak."],
};

const goTo = (part: string) => location.assign(`#/set-up/${part}`);

/** Web Push is turned on by the device that is to get it, which is seldom the one that set-up is done on. */
function TurnOnPush({ next }: { next: string }) {
  const [link, setLink] = useState<Link>();
  useEffect(() => void tap(() => call<Link>("POST", "/api/links", { to: "app" })).then(setLink), []);
  return (
    <div class="form step">
      <p class="saying">
        Scan this to sign your phone in, within ten minutes. Then turn on Notifications in its Settings, and send a
        test.
      </p>
      {link && <Output line={{ kind: "code", text: link.url }} />}
      <WebPush />
      <div class="actions">
        <a class="button" href={`#/set-up/${next}`}>
          Continue
        </a>
      </div>
    </div>
  );
}

const ENDINGS = {
  notice: "I will leave a note on Today when something slips, and push only when time is short.",
  shadow: "I will stay silent for now. In a week I will show you what I would have said.",
  off: "Noticing is off, so I store messages and do not read them.",
};

function Done({ offered: { connections, sourcesWait } }: { offered: OfferedStep }) {
  const { proactivity } = useOverview().settings;
  const hasSources = connections.some(({ kind }) => kind === "source");
  const [heading, lead] = !hasSources
    ? ["I have nothing to listen to yet.", "Settings can add a mailbox, a calendar or chats at any time."]
    : sourcesWait
      ? ["One choice is left.", "I will start listening once you choose Shadow or Notice in Settings."]
      : ["I am listening.", ENDINGS[proactivity]];
  return (
    <Page name="Set-up" over="Set-up" heading={heading} lead={lead}>
      <div class="actions">
        <a class="button strong" href="#/today">
          Go to Today
        </a>
        <a class="button" href="#/settings">
          Settings
        </a>
      </div>
      <p class="aside after">
        To keep me running after you close the terminal or log out, run <code>insula service install</code> there.
      </p>
    </Page>
  );
}

export function SetUp({ part }: { part?: string }) {
  const offered = useLive<OfferedStep>("/api/set-up");
  const [last, setLast] = useState<{ step: AppStep; found: OutputEntry[] }>();
  useEffect(() => window.scrollTo(0, 0), [part]);
  if (!offered) return <Page name="Set-up" />;

  const turnsOnPush = part === "web-push";
  const steps = offered.steps.filter((step) => GUIDE[step]);
  const index = Math.max(0, steps.indexOf(turnsOnPush ? "channel" : (part as AppStep)));
  const step = steps[index];
  if (!step || part === "done") return <Done offered={offered} />;

  const [heading, lead] = GUIDE[step] ?? [];
  const [before, next = "done"] = [steps[index - 1], steps[index + 1]];
  const already = offered.connections.filter((one) => one.step === step).map(({ name }) => name);
  async function done(found: OutputEntry[]): Promise<void> {
    setLast({ step: step as AppStep, found });
    const needsDevice = step === "channel" && (await tap(() => call<PushState>("GET", "/api/push")))?.state === "ready";
    goTo(needsDevice ? "web-push" : next);
  }
  return (
    <Page name="Set-up" over={`Set-up, ${index + 1} of ${steps.length}`} heading={heading} lead={lead}>
      <div class="found" role="status">
        {last && last.step === before && last.found.map((line, at) => <Output key={at} line={line} />)}
      </div>
      {turnsOnPush ? (
        <TurnOnPush next={next} />
      ) : (
        <Step key={step} step={step} done={done}>
          <a class="button plain" href={`#/set-up/${next}`}>
            {already.length > 0 ? `Keep ${already.join(", ")}` : "Skip this step"}
          </a>
          {before && (
            <a class="button plain" href={`#/set-up/${before}`}>
              Back
            </a>
          )}
        </Step>
      )}
    </Page>
  );
}
