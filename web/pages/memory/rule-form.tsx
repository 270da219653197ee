import { useState } from "preact/hooks";
import { RULE_FIELDS } from "../../../src/gate/instructions/fields.ts";
import type { Effect, Rule } from "../../../src/gate/instructions/rule.ts";
import { Form, useFocused } from "../../parts/forms.tsx";
import { Targets } from "./rule-targets.tsx";
import { Hours, Instant, Schedule, Tick, Weekdays } from "./rule-times.tsx";

const EFFECTS: Record<Effect, string> = {
  "leave-alone": "Say nothing of it",
  "never-push": "Leave a note, and never push",
  wait: "Hold it back at certain times",
  "always-push": "Push in place of a note",
  vip: "Push what you notice, without waiting",
  "right-away": "Push any message right away",
  lead: "Tell me a set time before it is due",
  remind: "Remind me",
  await: "Tell me if no reply comes",
  "loose-ends": "Send my loose ends",
  group: "Say who a group is",
};

const UNITS = { minutes: 1, hours: 60, days: 1440 };

export interface RulePartProps {
  rule: Rule;
  change(changes: Partial<Rule>): void;
}

function Lead({ rule: { leadMinutes }, change }: RulePartProps) {
  const [unit, setUnit] = useState(
    () => [UNITS.days, UNITS.hours].find((size) => (leadMinutes ?? 0) % size === 0) ?? 1,
  );
  const count = leadMinutes && leadMinutes / unit;
  return (
    <div class="fields">
      <label>
        How long before
        <input
          type="number"
          min={1}
          required
          value={count}
          onInput={(event) => change({ leadMinutes: event.currentTarget.valueAsNumber * unit || undefined })}
        />
      </label>
      <label>
        Counted in
        <select
          value={unit}
          onChange={(event) => {
            const size = Number(event.currentTarget.value);
            setUnit(size);
            change({ leadMinutes: count && count * size });
          }}
        >
          {Object.entries(UNITS).map(([name, size]) => (
            <option key={name} value={size}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

function Fields({ rule, change, first }: RulePartProps & { first: boolean }) {
  const { effect } = rule;
  const takes = (field: keyof Rule) => RULE_FIELDS[effect].takes.includes(field);
  const part = { rule, change };
  const focused = useFocused<HTMLSelectElement>(first);
  return (
    <div class="rule">
      <label>
        What I should do
        <select
          ref={focused}
          value={effect}
          onChange={(event) => change({ effect: event.currentTarget.value as Effect })}
        >
          {Object.entries(EFFECTS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {takes("text") && (
        <label>
          {effect === "group" ? "The group’s name" : "What to say"}
          <input
            maxLength={500}
            value={rule.text ?? ""}
            onInput={(event) => change({ text: event.currentTarget.value })}
          />
        </label>
      )}
      {takes("about") && (
        <Targets
          legend={takes("except") && rule.about.length === 0 ? "About everything" : "Whom or what"}
          more={rule.about.length > 0 ? "Or another" : "Name someone or something"}
          targets={rule.about}
          change={(about) => change({ about })}
        />
      )}
      {takes("except") && (
        <Targets
          legend="Except"
          more="Add an exception"
          targets={rule.except}
          change={(except) => change({ except })}
        />
      )}
      {takes("leadMinutes") && <Lead {...part} />}
      {takes("repeat") && <Schedule {...part} />}
      {effect === "await" && <Instant {...part} field="at" label="By" />}
      {takes("hours") && [
        <Weekdays key="days" {...part} legend="On (every day, if none is ticked)" />,
        <Hours key="hours" {...part} />,
      ]}
      {takes("until") && (rule.repeat || !takes("repeat")) && (
        <div class="fields">
          <Instant {...part} field="from" label="Starting" />
          <Instant {...part} field="until" label="Ending" />
        </div>
      )}
      {takes("anyHour") && <Tick {...part} field="anyHour" label="Even in quiet hours" />}
      {takes("once") && <Tick {...part} field="once" label="Only the first message" />}
      {takes("push") && <Tick {...part} field="push" label="Push, in place of a note" />}
    </div>
  );
}

/** Only what is on the page: a field stays in the draft while another effect hides it. */
function asShown(rule: Rule): Partial<Rule> {
  const { takes } = RULE_FIELDS[rule.effect];
  const repeats = takes.includes("repeat") && rule.repeat;
  const hidden = !takes.includes("repeat") ? [] : repeats ? ["at"] : ["days", "from", "until"];
  const hasDays = !repeats || repeats.unit === "week" || repeats.unit === "day" || repeats.nth;
  const shown = Object.entries(rule).filter(
    ([field]) => takes.includes(field as keyof Rule) && !hidden.includes(field) && (field !== "days" || hasDays),
  );
  return { effect: rule.effect, ...Object.fromEntries(shown) };
}

interface Props {
  draft: Rule[];
  send(rules: Partial<Rule>[]): Promise<unknown>;
  close(): void;
}

export const BLANK: Rule = { effect: "leave-alone", about: [{}], except: [] };

export function RuleForm({ draft, send, close }: Props) {
  const [rules, setRules] = useState(draft);
  return (
    <Form class="rules" send={() => send(rules.map(asShown))} sent={close}>
      {rules.map((rule, index) => (
        <Fields
          key={index}
          first={index === 0}
          rule={rule}
          change={(changes) =>
            setRules((all) => all.map((one, place) => (place === index ? { ...one, ...changes } : one)))
          }
        />
      ))}
      <div class="actions">
        <button type="submit" class="strong">
          Save
        </button>
        <button type="button" class="plain" onClick={close}>
          Cancel
        </button>
      </div>
    </Form>
  );
}
