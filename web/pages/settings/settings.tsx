import type { Sources } from "../../../src/server/routes/sources.ts";
import type { OfferedStep } from "../../../src/server/set-up/view.ts";
import type { Preferences } from "../../../src/server/web/overview.ts";
import { call } from "../../lib/api.ts";
import { unreadable, useLive } from "../../lib/live.ts";
import { useOverview } from "../../lib/overview.ts";
import { useHoped } from "../../lib/tap.ts";
import { dollars } from "../../lib/words.ts";
import { Changeable } from "../../parts/forms.tsx";
import { Page, Section } from "../../parts/page.tsx";
import { Care } from "./care.tsx";
import { Connections } from "./connections.tsx";
import { Devices } from "./devices.tsx";

const PROACTIVITIES = [
  ["off", "Off", "I store messages, and do not read them."],
  ["shadow", "Shadow", "I decide what I would say, and only write it in Thoughts."],
  ["notice", "Notice", "I leave a note when something slips, and push only when time is short."],
] as const;

const change = (changes: Partial<Preferences>) => call("PATCH", "/api/settings", changes);

function Proactivity() {
  const [chosen, hope] = useHoped(useOverview().settings.proactivity);
  return (
    <Section title="Noticing">
      <fieldset>
        <legend class="unseen">How far noticing goes</legend>
        {PROACTIVITIES.map(([proactivity, name, about]) => (
          <label class="choice" key={proactivity}>
            <input
              type="radio"
              name="proactivity"
              checked={proactivity === chosen}
              onChange={() => hope(proactivity, () => change({ proactivity }))}
            />
            <span>
              <span class="prose">{name}</span> <span class="aside">{about}</span>
            </span>
          </label>
        ))}
      </fieldset>
    </Section>
  );
}

function QuietHours() {
  const { settings, timeZone } = useOverview();
  const isOff = settings.quietHours === "off";
  const [start, end] = (isOff ? "22:00-07:00" : settings.quietHours).split("-");
  const fields = (
    <>
      <div class="fields">
        <label>
          From <input type="time" name="start" defaultValue={start} required />
        </label>
        <label>
          Until <input type="time" name="end" defaultValue={end} required />
        </label>
      </div>
      <label class="choice">
        <input type="checkbox" name="off" defaultChecked={isOff} /> No quiet hours
      </label>
    </>
  );
  return (
    <Section title="Quiet hours" about="Late doses, reminders, closing travel and calls for help still get through.">
      <Changeable
        fields={fields}
        send={(field) => change({ quietHours: field("off") ? "off" : `${field("start")}-${field("end")}` })}
      >
        <p class="prose">{isOff ? "None" : `${start} to ${end}`}</p>
        <p class="aside">{timeZone.replaceAll("_", " ")}</p>
      </Changeable>
    </Section>
  );
}

function Caps() {
  const { dailyCapUsd, dailyWakes } = useOverview().settings;
  const fields = (
    <div class="fields">
      <label>
        Dollars <input type="number" name="dailyCapUsd" min={0} step="any" defaultValue={dailyCapUsd} required />
      </label>
      <label>
        Wakes <input type="number" name="dailyWakes" min={0} defaultValue={dailyWakes} required />
      </label>
    </div>
  );
  // One that is left alone is not sent, since the environment may fix it.
  const changed = (typed: string, was: number) => (Number(typed) === was ? undefined : Number(typed));
  return (
    <Section title="Daily caps">
      <Changeable
        fields={fields}
        send={(field) =>
          change({
            dailyCapUsd: changed(field("dailyCapUsd"), dailyCapUsd),
            dailyWakes: changed(field("dailyWakes"), dailyWakes),
          })
        }
      >
        <p class="prose">
          {dollars(dailyCapUsd)} for models, and {dailyWakes} wakes of an agent
        </p>
      </Changeable>
    </Section>
  );
}

export function Settings() {
  const [sources, offered] = [useLive<Sources>("/api/sources"), useLive<OfferedStep>("/api/set-up")];
  const problem = unreadable.use();
  // They are long, and would push all that is below them from under a finger.
  if (!(sources && offered) && !problem) return <Page name="Settings" />;
  return (
    <Page name="Settings">
      <Proactivity />
      {sources && <Connections sources={sources} offered={offered} />}
      <QuietHours />
      <Caps />
      <Care />
      <Devices />
    </Page>
  );
}
