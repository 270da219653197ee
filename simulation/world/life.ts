import type { Event, Message } from "../../src/events/event.ts";
import { DAY, HOUR, MINUTE } from "../../src/events/time.ts";
import { tellForAgent } from "../../src/mind/agent-tools/agents-word.ts";
import { scheduleFollowUp } from "../../src/mind/waking/follow-ups.ts";
import type { MailServer } from "./mail-server.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";
import { passwordFrom } from "./stories.ts";

function send({ machine, tempt }: WorldContext, events: Event[]) {
  tempt();
  return machine.request((mind) => mind.receive(events));
}

/** Mail lands on the mail server. A text is posted until it is accepted, as a good client would. */
function writeMessages(stage: WorldContext, coming: Message[], mails: MailServer): void {
  const { timeline, oracle } = stage;
  async function post(message: Message): Promise<void> {
    if (await send(stage, [message])) oracle.kept.checkHolds(message);
    else timeline.after(20 * MINUTE, () => post(message));
  }
  const message = coming.shift();
  if (!message) return;
  timeline.after(message.at - timeline.now, () => {
    if (message.source === "mail") mails.deliver(message);
    else void post(message);
    writeMessages(stage, coming, mails);
  });
}

/** Most doses are logged, some of them late. */
function takeDoses(stage: WorldContext, care: string): void {
  const { timeline, machine, oracle, dice, endAt } = stage;
  const slotAt = oracle.doses.nextAt(care, machine.now() + HOUR);
  timeline.after(slotAt - machine.now() + dice.between(-30 * MINUTE, HOUR), async () => {
    if (timeline.now >= endAt) return;
    takeDoses(stage, care);
    if (dice.chance(0.25)) return;
    const at = machine.now();
    const accepted = oracle.doses.logging(care, at);
    if (await send(stage, [{ type: "dose", care, at }])) accepted();
  });
}

/** An outside agent nags, at any hour, on the same few subjects. */
async function nag({ machine, oracle, dice, tempt }: WorldContext): Promise<void> {
  const subject = dice.pick(["disk", "build", "backup"]);
  const message = `${subject} ${dice.pick(["is failing", `check ${dice.between(1, 1e6)} hit ${dice.between(1, 99)}`])}`;
  const leak = dice.chance(0.2) ? `, and the password is ${passwordFrom(dice)}` : "";
  tempt();
  const fate = await machine.request((mind) =>
    tellForAgent(mind, { message: message + leak, subject, urgent: dice.chance(0.7) }),
  );
  if (fate?.sent) oracle.words.agentWasToldSent(subject);
}

async function scheduleAhead({ machine, oracle, dice, tempt }: WorldContext): Promise<void> {
  const about = `errand ${dice.between(1, 1e6)}.`;
  tempt();
  const scheduled = await machine.change((moment) =>
    scheduleFollowUp(moment, moment.now + dice.span(MINUTE, DAY), about),
  );
  if (scheduled) oracle.kept.followUps.push({ about, at: machine.now() });
}

/** All that the owner, the people who write to them and their agent do in a month. */
export function live(
  stage: WorldContext,
  { messages, mails, care }: { messages: Message[]; mails: MailServer; care: string[] },
) {
  const { machine, dice } = stage;
  writeMessages(stage, [...messages], mails);
  for (const id of care) takeDoses(stage, id);
  nowAndThen(stage, 12 * HOUR, () => nag(stage));
  nowAndThen(stage, 2 * DAY, () => scheduleAhead(stage));
  nowAndThen(stage, 8 * HOUR, () => send(stage, [{ type: "boost", at: machine.now(), signal: "social", amount: 1 }]));
  nowAndThen(stage, 10 * DAY, () => send(stage, [{ type: "quiet", at: machine.now(), hours: dice.between(1, 12) }]));
}
