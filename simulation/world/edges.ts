import type { Attempt, Phone } from "../../src/door/phone.ts";
import { OUTCOMES } from "../../src/events/event.ts";
import { HOUR, MINUTE, SECOND } from "../../src/events/time.ts";
import type { Agent } from "../../src/mind/edges/agent.ts";
import type { Oracle } from "../oracle/oracle.ts";
import type { Dice } from "./dice.ts";
import { ON_PURPOSE } from "./disk.ts";
import type { Caller } from "./machine.ts";

/** What each stand-in for the outside is given. */
export interface EdgeContext extends Caller {
  dice: Dice;
  oracle: Oracle;
  /** Whether this call goes wrong. */
  troubled(): boolean;
  /** May crash the process within its next few writes. */
  tempt(): void;
}

/** How a try can go wrong: whether it arrived, and what the sender is told. With no answer, the sender throws. */
const MISHAPS: { arrives: boolean; answer?: Attempt; hangs?: true }[] = [
  { arrives: false, answer: { status: "not-sent", detail: "no connection" } },
  { arrives: false, answer: { status: "not-sent", detail: "HTTP 429", retryAfterMs: HOUR } },
  { arrives: false, answer: { status: "refused", detail: "HTTP 403" } },
  { arrives: false, answer: { status: "unconfirmed", detail: "HTTP 502" } },
  { arrives: true, answer: { status: "unconfirmed", detail: "HTTP 502" } },
  { arrives: false },
  { arrives: true },
  { arrives: true, answer: { status: "sent" }, hangs: true },
  { arrives: false, answer: { status: "not-sent", detail: "no connection" }, hangs: true },
];

async function attempt({ dice, wait, troubled, tempt }: EdgeContext, hangsMs: number, arrive: () => void) {
  const mishap = troubled() ? dice.pick(MISHAPS) : { arrives: true, answer: { status: "sent" } as const };
  // A process that is dead already sends nothing.
  await wait(0);
  if (mishap.arrives) arrive();
  await wait("hangs" in mishap ? dice.between(hangsMs / 4, hangsMs) : dice.between(50, 2 * SECOND));
  tempt();
  if (!mishap.answer) throw new Error(ON_PURPOSE);
  return mishap.answer;
}

// Both hang for longer than their ports allow.
export const phone = (context: EdgeContext): Phone => ({
  push: (push) => attempt(context, 5 * MINUTE, () => context.oracle.pushArrived(push)),
});

export const agent = (context: EdgeContext): Agent => ({
  async wake(wake) {
    const { dice, oracle } = context;
    const answer = await attempt(context, 20 * MINUTE, () => oracle.wakeArrived(wake));
    return { ...answer, admitted: dice.chance(0.1), outcome: dice.chance(0.7) ? dice.pick(OUTCOMES) : undefined };
  },
});
