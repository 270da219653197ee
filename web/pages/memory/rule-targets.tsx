import type { Sum, Target } from "../../../src/gate/instructions/rule.ts";

const NAMES = [
  ["who", "From", "Mum, work, acme.com"],
  ["chat", "In the chat", "Book club"],
  ["topic", "About", "bills"],
] as const;
const WAYS = { "": "any way", mail: "mail", chat: "any chat", group: "a group chat" };
const SUMS = ["over", "under", "at least", "at most"];

function One({ target, change, remove }: { target: Target; change(target: Target): void; remove(): void }) {
  const { via, sum } = target;
  const changeSum = (changes: Partial<Sum>) =>
    change({ ...target, sum: { is: "over", amount: 0, ...sum, ...changes } });
  return (
    <div class="target">
      <div class="fields three">
        {NAMES.map(([field, label, hint]) => (
          <label key={field}>
            {label}
            <input
              maxLength={200}
              placeholder={hint}
              value={target[field] ?? ""}
              onInput={(event) => change({ ...target, [field]: event.currentTarget.value || undefined })}
            />
          </label>
        ))}
      </div>
      <details open={Boolean(via ?? sum) || undefined}>
        <summary>By way or amount</summary>
        <div class="fields">
          <label>
            Comes by
            <select
              value={via ?? ""}
              onChange={(event) =>
                change({ ...target, via: (event.currentTarget.value || undefined) as Target["via"] })
              }
            >
              {Object.entries(WAYS).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <label>
            Its sum is
            <select
              value={sum?.is ?? ""}
              onChange={({ currentTarget: { value } }) =>
                value ? changeSum({ is: value as Sum["is"] }) : change({ ...target, sum: undefined })
              }
            >
              <option value="">any</option>
              {SUMS.map((is) => (
                <option key={is}>{is}</option>
              ))}
            </select>
          </label>
          {sum && [
            <label key="amount">
              Amount
              <input
                type="number"
                min={0}
                step="any"
                required
                defaultValue={sum.amount}
                onChange={(event) => changeSum({ amount: event.currentTarget.valueAsNumber })}
              />
            </label>,
            <label key="currency">
              Currency
              <input
                maxLength={3}
                placeholder="any"
                value={sum.currency ?? ""}
                onInput={(event) => changeSum({ currency: event.currentTarget.value || undefined })}
              />
            </label>,
          ]}
        </div>
      </details>
      <button type="button" class="plain" onClick={remove}>
        Take out
      </button>
    </div>
  );
}

interface Props {
  legend: string;
  more: string;
  targets: Target[];
  change(targets: Target[]): void;
}

export const Targets = ({ legend, more, targets, change }: Props) => (
  <fieldset>
    <legend>{legend}</legend>
    {targets.map((target, index) => (
      <One
        key={`${index}/${targets.length}`}
        target={target}
        change={(changed) => change(targets.map((one) => (one === target ? changed : one)))}
        remove={() => change(targets.filter((one) => one !== target))}
      />
    ))}
    <button type="button" onClick={() => change([...targets, {}])}>
      {more}
    </button>
  </fieldset>
);
