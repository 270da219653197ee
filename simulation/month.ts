import { DAY, HOUR, MINUTE, SECOND } from "../src/events/time.ts";
import { extractorInChild } from "../src/models/encoder/in-child.ts";
import type { World } from "../src/run/real-world.ts";
import { settingsFrom } from "../src/settings/load.ts";
import { Oracle, type Terms } from "./oracle/oracle.ts";
import { QUIET } from "./oracle/words.ts";
import { makeChoices } from "./world/choices.ts";
import { diceFor } from "./world/dice.ts";
import { Disk } from "./world/disk.ts";
import { agent, phone } from "./world/edges.ts";
import { InstalledExtractor } from "./world/extractor.ts";
import { giveInstructions } from "./world/instructions.ts";
import { live } from "./world/life.ts";
import { Login } from "./world/login.ts";
import { type Caller, Machine } from "./world/machine.ts";
import { MailServer } from "./world/mail-server.ts";
import { model } from "./world/model.ts";
import { reached } from "./world/sockets.ts";
import type { WorldContext } from "./world/stage.ts";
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

/** One owner's settings. Some have an agent, some a model and some a sign-in, and the caps are low enough to be met. */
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
  return { terms, config, pollMs, hasAgent: seed % 2 === 0, hasModel: seed % 7 === 3, signsIn: seed % 3 === 1 };
}

class Broken extends Error {}

/** Lives one owner's days through every kind of trouble, then some calm ones, and stops at the first broken promise. */
export async function simulate(seed: number, days: number) {
  const { terms, config, pollMs, hasAgent, hasModel, signsIn } = ownerOf(seed, days);
  const { startAt } = terms;
  const endAt = startAt + days * DAY;
  const timeline = new Timeline(startAt);
  const disk = await Disk.formatted();
  const oracle = new Oracle(disk, () => machine.now(), terms);
  disk.onlooker = oracle;

  function edgesFor({ wait }: Caller, { after }: World) {
    reached.extractor = () => extractor.child({ wait });
    reached.mailServer = (given) => mails.client({ wait }, () => login.isRight(given));
    const thinker = hasModel ? model({ ...outside.model, wait }, machine.now) : undefined;
    return {
      phone: phone({ ...outside.phone, wait }),
      agent: hasAgent ? agent({ ...outside.agent, wait }) : undefined,
      // It is read again whenever the settings are.
      get listeners() {
        return [login.listener({ wait }, machine.zone, pollMs)];
      },
      extractor: extractorInChild(() => ({ program: "", folder: "" }), after),
      model: thinker,
      noticerModel: thinker,
    };
  }
  const machine: Machine = new Machine({ timeline, disk, oracle, dice: diceFor(seed, "machine"), config, edgesFor });

  function stageFor(part: string, crashShare = 0): WorldContext {
    const dice = diceFor(seed, part);
    // The first instant is spared, since the medicines are set up in it.
    const tempt = () =>
      timeline.now < endAt && dice.chance(crashShare) && timeline.now > startAt && disk.crashIn(dice.between(1, 24));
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
    issuer: edge("issuer", 0.04),
  };
  const mails = new MailServer(outside.mail, outside.mail.troubled);
  const login = new Login(outside.issuer, disk, outside.issuer.troubled, signsIn);
  const extractor = new InstalledExtractor(stageFor("extractor", 0.005));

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
    makeChoices(stageFor("choices", 0.1));
    giveInstructions(stageFor("instructions", 0.1));
    trouble(stageFor("troubles"), disk);
    await timeline.runUntil(startAt + terms.days * DAY, check);
    oracle.checkAllIsDone(messages, endAt);
  } catch (error) {
    if (!(error instanceof Broken)) throw error;
  }
  const store = oracle.failure && disk.database.serialize();
  disk.database.close();
  return { store, failure: oracle.failure, counts: oracle.counts, digest: oracle.digest() };
}
