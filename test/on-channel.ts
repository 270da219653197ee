import { vi } from "vitest";
import { SECOND } from "../src/events/time.ts";
import { openActs } from "../src/store/said/outbox.ts";
import { runningDaemon } from "./running-daemon.ts";

/** The running daemon on a real channel, whose sends take real time while its clock stands still. */
export async function onChannel(channel, env, options = {}) {
  const daemon = await runningDaemon({
    agent: undefined,
    ...options,
    env: { INSULA_OWNER: "Dana", INSULA_OWNER_CHANNEL: channel, INSULA_TICK_SECONDS: "240", ...env },
  });
  const { world } = daemon;
  const acts = () => daemon.daemon.mind.look(({ store }) => openActs(store));
  const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
  const sendsEnded = () =>
    eventually(async () => {
      if ((await acts()).some(({ status }) => status === "claimed")) throw new Error("A send is under way.");
    });
  return {
    ...daemon,
    eventually,
    /** Lets seconds pass until a check holds. */
    soon: (check) => eventually(() => world.pass(SECOND).then(check)),
    /** Moves the clock with one step at the end, and lets the sends which that starts come to their ends. */
    async jumpTo(time) {
      world.jump((typeof time === "string" ? Date.parse(time) : time) - world.now());
      await daemon.daemon.mind.change(() => {});
      await daemon.daemon.mind.look(() => {});
      await sendsEnded();
    },
    urgently: (message) => daemon.tool("tell_owner", { message, urgent: true }),
  };
}
