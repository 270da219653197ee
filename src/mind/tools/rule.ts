import { z } from "zod";
import { rule } from "../../gate/instructions/rule.ts";
import { meaningOf } from "../instructions/answers.ts";
import { checkedRules, giveRules } from "../instructions/instructions.ts";
import { always, inTurn, recordDeed, tool } from "./tool.ts";

export const ruleTool = tool({
  description:
    "Fill in the form for a standing rule or a reminder, when `memory` did not understand your owner's words. They are " +
    "shown what it means, and it binds only once they confirm. leave-alone: say nothing. wait: hold back in those " +
    "hours. vip: push what is noticed. right-away: push any such message. await: tell if no reply by `at`. group: who a name takes in.",
  input: z.object({ rules: z.array(rule).min(1).max(5) }),
  need: () => "the owner's yes",
  offer: ({ rules }, turn) =>
    inTurn(
      turn,
      async (moment) => `keep to this: ${meaningOf(moment, checkedRules(moment, rules)).replace(/\.$/, "")}`,
    ),
  clean: always,
  run: (turn, { rules }) =>
    inTurn(turn, async (moment) => {
      const { id, text, understood } = await giveRules(moment, rules);
      await recordDeed(moment, turn, `Took an instruction: ${text}`);
      return { id, result: understood };
    }),
});
