import type { Message } from "../src/events/event.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../src/events/time.ts";
import { settingsFrom } from "../src/settings/load.ts";
import { Oracle, type Terms } from "./oracle/oracle.ts";
import { QUIET } from "./oracle/words.ts";
import { diceFor } from "./world/dice.ts";
import { Disk } from "./world/disk.ts";
import { agent, mailbox, phone } from "./world/edges.ts";
import { extractor } from "./world/extractor.ts";
import { live, type Stage } from "./world/life.ts";
import { type Caller, Machine } from "./world/machine.ts";
import { model } from "./world/model.ts";
import { messagesOf, OWNER } from "./world/stories.ts";
import { Timeline } from "./world/timeline.ts";
import { outages, trouble, ZONES } from "./world/troubles.ts";

// Longer than the longest downtime and the latest follow-up together.
const CALM_DAYS = 4;
// Idle ticks, polls and signals would be most of a month's cost, so most months have fewer of them.
const PACES = {
  full: { tickMs: 4 * MINUTE, pollMs: 10 * MINUTE, drives: {} },
  slow: {
    tickMs: 4 * HOUR,
    pollMs: 4 * HOUR,
    drives: Object.fromEntries(
      ["anxiety", "social", "maintenance", "curiosity", "stale", "drift", "boredom"].map((drive) => [
        drive,
        { idleMinutes: null, maxMinutes: 24 * 60 },
      ]),
    ),
  },
};

/** One owner's settings. Some have an agent and some a model, and the caps are low enough to be met. */
function ownerOf(seed: number, days: number) {
  const dice = diceFor(seed, "owner");
  const { tickMs, pollMs, drives } = seed % 50 === 0 ? PACES.full : PACES.slow;
  const terms: Terms = {
    zone: dice.pick(ZONES),
    startAt: Date.UTC(2027, 0, 1) + dice.between(0, 365 * 24 * 60) * MINUTE,
    days: days + CALM_DAYS,
    care: [
      { id: "insulin", slots: ["08:00", "20:00"] },
      { id: "drops", slots: [dice.pick(["01:30", "02:15", "13:00", "23:30"])] },
    ],
    dailyWakes: dice.pick([2, 4, 8]),
    dailyCapUsd: dice.pick([0.25, 0.5]),
    tickMs,
  };
  const { zone: tz, dailyWakes, dailyCapUsd } = terms;
  const quietHours = `${QUIET.from}:00-${QUIET.until}:00`;
  const settings = settingsFrom({
    owner: OWNER,
    proactivity: "notice",
    tz,
    quietHours,
    dailyWakes,
    dailyCapUsd,
    drives,
    seed,
  });
  const config = { ...settings, home: "", tickSeconds: tickMs / SECOND };
  return { terms, config, pollMs, hasAgent: seed % 2 === 0, hasModel: seed % 7 === 3 };
}

class Broken extends Error {}

/** Lives one owner's days through every kind of trouble, then some calm ones, and stops at the first broken promise. */
export async function simulate(seed: number, days: number) {
  const { terms, config, pollMs, hasAgent, hasModel } = ownerOf(seed, days);
  const { startAt } = terms;
  const endAt = startAt + days * DAY;
  const timeline = new Timeline(startAt);
  const disk = await Disk.formatted();
  const oracle = new Oracle(disk, () => machine.now(), terms);
  disk.onlooker = oracle;
  const mails: Message[] = [];

  function edgesFor({ wait }: Caller) {
    const thinker = hasModel ? model({ ...outside.model, wait }, machine.now) : undefined;
    return {
      phone: phone({ ...outside.phone, wait }),
      agent: hasAgent ? agent({ ...outside.agent, wait }) : undefined,
      listeners: [mailbox({ ...outside.mail, wait }, mails, pollMs)],
      extractor: extractor(timeline, wait),
      model: thinker,
      noticerModel: thinker,
    };
  }
  const machine: Machine = new Machine({ timeline, disk, oracle, dice: diceFor(seed, "machine"), config, edgesFor });

  function stageFor(part: string, crashShare = 0): Stage {
    const dice = diceFor(seed, part);
    const tempt = () => timeline.now < endAt && dice.chance(crashShare) && disk.crashIn(dice.between(1, 24));
    return { timeline, machine, oracle, dice, endAt, tempt };
  }
  function edge(part: string, crashShare: number) {
    const stage = stageFor(part, crashShare);
    return { ...stage, troubled: outages(stage) };
  }
  const outside = {
    phone: edge("phone", 0.15),
    agent: edge("agent", 0.02),
    mail: edge("mail", 0.04),
    model: edge("model", 0.02),
  };

  function check(): void {
    oracle.look(machine.working);
    if (oracle.failure) throw new Broken();
  }

  try {
    machine.start();
    await timeline.runUntil(startAt, check);
    const care = terms.care.map((plan) => ({ ...plan, type: "care" as const, at: startAt, title: plan.id }));
    await machine.request((mind) => mind.receive(care));
    const messages = messagesOf(diceFor(seed, "messages"), startAt, days);
    oracle.counts.messages = messages.length;
    live(stageFor("life", 0.04), { messages, mails, care: care.map(({ id }) => id) });
    trouble(stageFor("troubles"), disk);
    await timeline.runUntil(startAt + terms.days * DAY, check);
    oracle.kept.checkAllIsDone(messages, endAt);
    oracle.doses.checkEveryLogLanded();
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
  }
  disk.database.close();
  return { failure: oracle.failure, counts: oracle.counts, digest: oracle.digest() };
}
