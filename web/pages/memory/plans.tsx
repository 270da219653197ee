import type { PlanPage } from "../../../src/server/routes/pages.ts";
import type { ShownPromise } from "../../../src/server/routes/turns.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { useHoped } from "../../lib/tap.ts";
import { Changeable, Twice } from "../../parts/forms.tsx";
import { Listed, Section } from "../../parts/page.tsx";

function Checklist({ plan }: { plan: PlanPage }) {
  const [steps, hope] = useHoped(plan.steps);
  const route = path`/api/plans/${plan.name}`;
  const save = (steps: PlanPage["steps"]) => call("PUT", route, { title: plan.title, steps });
  function tick(index: number): void {
    const next = steps.map((step, at) => (at === index ? { ...step, done: !step.done } : step));
    void hope(next, () => save(next));
  }
  const rewritten = (lines: string) =>
    lines
      .split("\n")
      .flatMap((line) => line.trim() || [])
      .map((text) => ({ text, done: steps.some((step) => step.text === text && step.done) }));
  const written = steps.map(({ text }) => text).join("\n");
  return (
    <>
      <Changeable
        fields={<textarea name="steps" aria-label="Its steps, one a line" rows={6} defaultValue={written} />}
        send={(field) => save(rewritten(field("steps")))}
        actions={<Twice does={() => call("DELETE", route)}>Remove</Twice>}
      >
        <h3>{plan.title}</h3>
      </Changeable>
      {steps.map(({ text, done }, index) => (
        <label class="choice" key={text}>
          <input type="checkbox" checked={done} onChange={() => tick(index)} />
          <span class={done ? "struck" : "prose"}>{text}</span>
        </label>
      ))}
    </>
  );
}

export function Plans() {
  const plans = useLive<Items<PlanPage>>("/api/plans")?.items ?? [];
  if (plans.length === 0) return null;
  return (
    <Section title="Plans">
      <ul class="list">
        {plans.map((plan) => (
          <li key={plan.name}>
            <Checklist plan={plan} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Promises({ title = "Promises" }) {
  const clock = useClock();
  const promises = useLive<Items<ShownPromise>>("/api/mind/promises")?.items ?? [];
  if (promises.length === 0) return null;
  return (
    <Section title={title} about="When I will check back.">
      <ul class="list">
        {promises.map(({ id, at, about }) => (
          <Listed key={id} text={about} aside={clock.when(at)}>
            <Twice does={() => call("DELETE", path`/api/mind/promises/${id}`)}>Cancel</Twice>
          </Listed>
        ))}
      </ul>
    </Section>
  );
}
