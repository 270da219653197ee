import type { Rule, Weekday } from "../../../src/gate/instructions/rule.ts";
import { useClock } from "../../lib/overview.ts";
import type { RulePartProps } from "./rule-form.tsx";

type Repeat = NonNullable<Rule["repeat"]>;

const DAYS: Record<Weekday, string> = {
  mon: "Mon",
  tue: "Tue",
  wed: "Wed",
  thu: "Thu",
  fri: "Fri",
  sat: "Sat",
  sun: "Sun",
};
const REPEATS = { "": "once", day: "by the day", week: "by the week", month: "by the month", year: "by the year" };
const NTH = ["a date", "the first…", "the second…", "the third…", "the fourth…", "the last…"];

export const Tick = ({
  rule,
  change,
  field,
  label,
}: RulePartProps & { field: "outside" | "anyHour" | "once" | "push"; label: string }) => (
  <label class="choice">
    <input
      type="checkbox"
      checked={rule[field]}
      onChange={(event) => change({ [field]: event.currentTarget.checked || undefined })}
    />
    {label}
  </label>
);

/** It shows and gives the time in the owner's zone, whatever the browser's is. */
export function Instant({
  rule,
  change,
  field,
  label,
}: RulePartProps & { field: "at" | "from" | "until"; label: string }) {
  const clock = useClock();
  const time = rule[field] ?? "";
  return (
    <label>
      {label}
      <input
        type="datetime-local"
        required={field === "at"}
        value={time.endsWith("Z") ? `${clock.isoDate(time)}T${clock.time(time)}` : time}
        onInput={(event) => change({ [field]: event.currentTarget.value || undefined })}
      />
    </label>
  );
}

export function Weekdays({ rule: { days = [] }, change, legend }: RulePartProps & { legend: string }) {
  const all = Object.keys(DAYS) as Weekday[];
  function toggle(day: Weekday) {
    const ticked = all.filter((one) => days.includes(one) !== (one === day));
    change({ days: ticked.length > 0 ? ticked : undefined });
  }
  return (
    <fieldset class="weekdays">
      <legend>{legend}</legend>
      {all.map((day) => (
        <label key={day} class="choice">
          <input type="checkbox" checked={days.includes(day)} onChange={() => toggle(day)} />
          {DAYS[day]}
        </label>
      ))}
    </fieldset>
  );
}

export function Hours({ rule, change }: RulePartProps) {
  const { hours = { from: "", to: "" } } = rule;
  function set(end: "from" | "to", time: string) {
    const next = { ...hours, [end]: time };
    change({ hours: next.from || next.to ? next : undefined });
  }
  return (
    <>
      <div class="fields">
        {(["from", "to"] as const).map((end) => (
          <label key={end}>
            {end === "from" ? "Each day from" : "Each day to"}
            <input
              type="time"
              required={Boolean(rule.hours)}
              value={hours[end]}
              onInput={(event) => set(end, event.currentTarget.value)}
            />
          </label>
        ))}
      </div>
      {(rule.hours ?? rule.days ?? rule.outside) && (
        <Tick rule={rule} change={change} field="outside" label="At all times but those" />
      )}
    </>
  );
}

function Repeating({ rule, change, repeat }: RulePartProps & { repeat: Repeat }) {
  const { unit, every, times, date, nth = 0 } = repeat;
  const set = (changes: Partial<Repeat>) => change({ repeat: { ...repeat, ...changes } });
  return (
    <>
      <div class="fields">
        <label>
          Every how many {unit}s
          <input
            type="number"
            min={1}
            max={99}
            required
            defaultValue={every}
            onInput={(event) => set({ every: event.currentTarget.valueAsNumber })}
          />
        </label>
        <label>
          At
          <input
            required
            placeholder="09:00, 18:30"
            pattern="\s*\d?\d:\d\d(\s*,\s*\d?\d:\d\d)*\s*"
            title="Times like 09:00, 18:30"
            defaultValue={times.join(", ")}
            onInput={(event) =>
              set({ times: event.currentTarget.value.split(",").map((time) => time.trim().padStart(5, "0")) })
            }
          />
        </label>
        {unit === "month" && (
          <label>
            On
            <select
              value={nth}
              onChange={(event) => set({ nth: Number(event.currentTarget.value) || undefined, date: undefined })}
            >
              {NTH.map((name, value) => (
                <option key={name} value={value}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        {unit === "month" && nth === 0 && (
          <label>
            Date
            <input
              type="number"
              min={1}
              max={31}
              value={date}
              onInput={(event) => set({ date: event.currentTarget.valueAsNumber || undefined })}
            />
          </label>
        )}
      </div>
      {(unit === "week" || unit === "day" || nth > 0) && <Weekdays rule={rule} change={change} legend="On" />}
    </>
  );
}

export function Schedule({ rule, change }: RulePartProps) {
  const { repeat } = rule;
  const repeatBy = (unit: Repeat["unit"]) => ({ unit, every: repeat?.every ?? 1, times: repeat?.times ?? ["09:00"] });
  return (
    <>
      <label>
        How often
        <select
          value={repeat?.unit ?? ""}
          onChange={({ currentTarget: { value } }) =>
            change({ repeat: value ? repeatBy(value as Repeat["unit"]) : undefined })
          }
        >
          {Object.entries(REPEATS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {repeat ? (
        <Repeating rule={rule} change={change} repeat={repeat} />
      ) : (
        <Instant rule={rule} change={change} field="at" label="When" />
      )}
    </>
  );
}
