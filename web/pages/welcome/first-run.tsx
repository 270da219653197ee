import { Page, Section } from "../../parts/page.tsx";
import { Drop } from "./drop.tsx";

export const FirstRun = () => (
  <Page
    name="Today"
    over="Welcome"
    heading="Nothing to read yet."
    lead="I catch what you saw and let slip, and otherwise I stay quiet. Here are three ways to see how."
  >
    <Section title="Try your own past" about="See what I would have said, and when.">
      <Drop />
    </Section>
    <Section title="Or an invented week" about="A school slip, a furnace, a flight.">
      <a class="button strong" href="#/replay/example">
        Look round the example week
      </a>
    </Section>
    <Section title="Then let me listen">
      <p class="prose">
        Run <code>insula init</code> to add your mail, calendar and phone, or <code>insula connect</code> to wake an
        agent of yours for a reason, in place of its timer.
      </p>
    </Section>
  </Page>
);
