import { Page, Section } from "../../parts/page.tsx";
import { Drop } from "./drop.tsx";

export const FirstRun = () => (
  <Page
    name="Today"
    over="Welcome"
    heading="Nothing to read yet."
    lead="I catch what you saw and let slip, and otherwise I stay quiet."
  >
    <Section title="Let me listen" about="Your mail and your phone, in a few minutes.">
      <a class="button strong" href="#/set-up">
        Set Insula up
      </a>
    </Section>
    <Section title="Or first try your own past" about="See what I would have said, and when.">
      <Drop />
    </Section>
    <Section title="Or an invented week" about="A school slip, a furnace, a flight.">
      <a class="button" href="#/replay/example">
        Look round the example week
      </a>
    </Section>
    <Section title="If you run an agent">
      <p class="prose">
        Run <code>insula connect</code> to wake it for a reason, in place of its timer.
      </p>
    </Section>
  </Page>
);
