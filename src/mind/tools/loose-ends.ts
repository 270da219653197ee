import { z } from "zod";
import { instant } from "../../events/event.ts";
import { ruleOf } from "../../gate/instructions/rule.ts";
import { meaningOf } from "../instructions/answers.ts";
import { checkedRules, giveRules } from "../instructions/instructions.ts";
import { keepDraft } from "../loose-ends/drafts.ts";
import { tellingInWords, whenInWords } from "../loose-ends/in-words.ts";
import { looseEnds } from "../loose-ends/list.ts";
import { grouped } from "../loose-ends/shown.ts";
import type { StoreContext } from "../moment.ts";
import { clipped, joined, section } from "../quoting.ts";
import { commit } from "../turns/turn.ts";
import { inTurn, recordDeed, required, tool } from "./tool.ts";

const MOST_OF_A_GROUP = 40;
const SECTIONS = { yours: "for_your_owner_to_do", theirs: "waiting_on_others", snoozed: "snoozed" };

async function listed(moment: StoreContext, q: string | undefined): Promise<string> {
  const { settings, now } = moment;
  const groups = grouped(await looseEnds(moment, { q, limit: MOST_OF_A_GROUP })).map(({ ends, more }) => {
    const shown = ends.map((end) => ({
      id: end.id,
      kind: end.kind,
      text: clipped(end.text, 300),
      closes: whenInWords(end, now, settings.zone),
      said: tellingInWords(end, settings.zone),
      drafted: end.draft ? true : undefined,
    }));
    return joined(section(SECTIONS[ends[0]?.group ?? "yours"], shown, 5000), more > 0 && `And ${more} more.`);
  });
  const none = settings.proactivity === "off" ? "None: messages are not being read for loose ends." : "None is open.";
  return joined(...groups) || (q ? "None has those words." : none);
}

const reminder = (at?: string, text?: string) => [
  ruleOf("remind", { at: required(at, "at"), text: required(text, "text") }),
];

export const looseEndsTool = tool({
  description:
    "Your owner's loose ends. list: all that is open, told or not. remind: set a reminder that they asked for. " +
    "draft: write a reply in their voice to someone who is waiting. It is never sent: they find it under Loose ends.",
  input: z.object({
    action: z.enum(["list", "remind", "draft"]).default("list"),
    query: z.string().max(300).optional().describe("list: words that must all be there."),
    at: instant.in.optional().describe("remind: with its offset."),
    id: z.string().max(100).optional().describe("draft: which loose end."),
    text: z.string().trim().min(1).max(1500).optional().describe("remind: what to say. draft: the reply."),
  }),
  need: ({ action }) => (({ list: "the owner's life", remind: "remind", draft: "draft" }) as const)[action],
  offer: ({ at, text }, turn) =>
    inTurn(
      turn,
      async (moment) => `set this: ${meaningOf(moment, checkedRules(moment, reminder(at, text))).replace(/\.$/, "")}`,
    ),
  clean: ({ action }) => action !== "list",
  run: (turn, { action, query, at, id, text }) =>
    inTurn(turn, async (moment) => {
      if (action === "list") return listed(moment, query);
      if (action === "remind") {
        const { understood } = await giveRules(moment, reminder(at, text));
        await recordDeed(moment, turn, `Set a reminder. ${understood}`);
        return { result: understood };
      }
      const to = await keepDraft(moment, required(id, "id"), required(text, "text"));
      await commit(moment, turn);
      await recordDeed(moment, turn, `Drafted a reply to ${to}, which is under Loose ends. Not sent.`);
      return { drafted: true, sent: false };
    }),
});
