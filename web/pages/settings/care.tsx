import type { ShownCare } from "../../../src/mind/care/doses.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import { Changeable, Twice } from "../../parts/forms.tsx";
import { Nothing, Section } from "../../parts/page.tsx";

const Fields = ({ item }: { item?: ShownCare }) => (
  <div class="fields">
    <label>
      Name <input name="title" placeholder="Biscuit’s tablet" maxLength={200} defaultValue={item?.title} required />
    </label>
    <label>
      Times <input name="slots" placeholder="8am, 8pm" defaultValue={item?.slots.join(", ")} required />
    </label>
  </div>
);

const planIn = (field: (name: string) => string) => ({ title: field("title"), slots: [field("slots")] });

export function Care() {
  const clock = useClock();
  const items = useLive<Items<ShownCare>>("/api/care")?.items;
  return (
    <Section title="Care" about="A dose that is 45 minutes late pushes once, whatever else is off.">
      <ul class="list">
        {items?.map((item) => (
          <li key={item.id}>
            <Changeable
              fields={<Fields item={item} />}
              send={(field) => call("PATCH", path`/api/care/${item.id}`, planIn(field))}
              actions={<Twice does={() => call("DELETE", path`/api/care/${item.id}`)}>Stop</Twice>}
            >
              <p class="prose">{item.title}</p>
              <p class="aside">
                Daily at {item.slots.join(", ")}
                {item.until && `, until ${clock.when(item.until)}`}
              </p>
            </Changeable>
          </li>
        ))}
        <li>
          <Changeable verb="Add a dose" fields={<Fields />} send={(field) => call("POST", "/api/care", planIn(field))}>
            {items?.length === 0 && <Nothing>No doses are watched.</Nothing>}
          </Changeable>
        </li>
      </ul>
    </Section>
  );
}
