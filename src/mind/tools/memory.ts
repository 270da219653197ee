import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { termsOf } from "../../gate/instructions/terms.ts";
import { lineIn } from "../../store/mind/conversation.ts";
import { changeMemory, lineageWithId, openMemories, storedMemory } from "../../store/mind/memories.ts";
import { savePage, storedPage } from "../../store/mind/pages.ts";
import { findMemories } from "../../store/mind/search.ts";
import { instruct } from "../instructions/instructions.ts";
import { forget, keptUnder, REMEMBERED } from "../memory/forgetting.ts";
import { correctionOf, MOST_MEMORY_CHARACTERS, MOST_STATE_CHARACTERS, remember } from "../memory/remembering.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned, localTime, section } from "../quoting.ts";
import type { Turn } from "../turns/turn.ts";
import { always, inTurn, recordDeed, required, tool } from "./tool.ts";

const input = z.object({
  action: z.enum(["remember", "search", "close", "state"]),
  kind: z
    .enum(["learned", "intention", "said", "instruction"])
    .default("learned")
    .describe(
      "said: your owner's own words, which every wake reads. instruction: a rule or a reminder that code keeps, in your owner's own words.",
    ),
  text: z
    .string()
    .trim()
    .min(1)
    .max(MOST_STATE_CHARACTERS)
    .optional()
    .describe("remember: one fact. state: the whole new page."),
  from: z.string().trim().max(200).optional().describe("remember: where you learned it, such as a message's id."),
  replaces: z
    .array(z.string().max(100))
    .max(20)
    .default([])
    .describe("remember: the ids that this one takes the place of."),
  query: z
    .string()
    .max(300)
    .optional()
    .describe("search: words that must all be there. Without it, the open ones of `kind`."),
  id: z.string().max(100).optional().describe("close: a finished intention, or what is no longer true."),
});

type Input = z.output<typeof input>;

const closedBy = ({ action, id, replaces }: Input): string[] =>
  action === "close" ? [required(id, "id")] : action === "remember" ? replaces : [];

async function close(moment: StoreContext, turn: Turn, ids: string[], replacedBy: string | null = null): Promise<void> {
  for (const id of ids) {
    const found = await storedMemory(moment.store, id);
    if (!found) throw new UsageError("There is no memory with that id. Nothing was changed.");
    await changeMemory(moment.store, id, { closed_at: moment.now, replaced_by: replacedBy });
    await recordDeed(moment, turn, `Closed ${found.kind === "intention" ? "an intention" : "a memory"}: ${found.text}`);
  }
}

async function keep(moment: StoreContext, turn: Turn, { kind, from, ...asked }: Input) {
  const text = required(asked.text, "text");
  if (text.length > MOST_MEMORY_CHARACTERS)
    throw new UsageError(`Keep one memory to ${MOST_MEMORY_CHARACTERS} characters.`);
  if (kind === "instruction") {
    await close(moment, turn, asked.replaces);
    await recordDeed(moment, turn, `Took an instruction: ${cleaned(text)}`);
    const { id, understood } = await instruct(moment, text);
    return { id, result: understood };
  }
  if ((await correctionOf(moment.store, kind, text))?.outdated)
    throw new UsageError("Your owner has corrected that, and their wording stands. Nothing was changed.");
  const id = await remember(moment, kind, text, [turn.brief.reason, from].filter(Boolean).join(": "), turn.id);
  await close(
    moment,
    turn,
    asked.replaces.filter((other) => other !== id),
    id,
  );
  await recordDeed(moment, turn, `${REMEMBERED}${cleaned(text)}`);
  return { id };
}

async function search({ store, settings }: StoreContext, { query, kind }: Input): Promise<string> {
  const found = await (query
    ? findMemories(store, { query, most: 20 })
    : openMemories(store, kind === "instruction" ? "said" : kind, 30));
  const shown = found.map(({ id, kind, text, source, at, closedAt }) => ({
    id,
    kind,
    text,
    source,
    at: localTime(at, settings.zone),
    closed: closedAt !== null,
  }));
  return section("memories", shown, 12_000) || "No memory matches.";
}

async function state(moment: StoreContext, turn: Turn, text: string | undefined) {
  if (text === undefined) return { state_page: (await storedPage(moment.store, "state", "state"))?.text ?? "" };
  await savePage(moment.store, { kind: "state", name: "state", text: cleaned(text), at: moment.now, private: true });
  await recordDeed(moment, turn, "Updated the state page.");
  return { saved: true };
}

export const memory = tool({
  description:
    "Your memory. remember: something learned, an intention, or (in a conversation) what your owner said. search. " +
    "close: by id. state: read or replace the state page, your short picture of how things stand.",
  input,
  async need(asked, { id: turn, mind, policy }) {
    if (policy.sees !== "all") return "the owner's life";
    if (asked.action === "remember" && asked.kind === "instruction") {
      // A part of their line, or other words for it, may not mean what they said.
      const said = (await lineIn(mind.store, turn, "owner"))?.text ?? "";
      if (termsOf(said).join() !== termsOf(asked.text ?? "").join()) return "the owner's yes";
    }
    if (asked.action === "remember" && (asked.kind === "said" || asked.kind === "instruction"))
      return "what the owner said";
    for (const id of closedBy(asked)) {
      const kept = await lineageWithId(mind.store, id);
      // A correction is the owner's word too, though an intention can still be finished.
      const corrected = kept?.earlier && (kept.kind !== "intention" || asked.action !== "close");
      if (kept?.kind === "said" || corrected) return "what the owner said";
    }
    return "the owner's life";
  },
  async offer(asked, { mind }) {
    const parts =
      asked.action === "remember"
        ? [
            `keep “${required(asked.text, "text")}” as ${asked.kind === "instruction" ? "your standing instruction" : asked.kind === "said" ? "something that you said" : "a memory"}`,
          ]
        : [];
    for (const id of closedBy(asked)) parts.push(`set aside “${(await storedMemory(mind.store, id))?.text ?? id}”`);
    return parts.join(", and ");
  },
  clean: ({ action, text }) => action !== "search" && (action !== "state" || text !== undefined),
  run: (turn, asked) =>
    inTurn(turn, async (moment) => {
      if (asked.action === "search") return search(moment, asked);
      if (asked.action === "state") return state(moment, turn, asked.text);
      if (asked.action === "remember") return keep(moment, turn, asked);
      await close(moment, turn, closedBy(asked));
      return { closed: true };
    }),
});

const NO_SUCH = "There is no memory or instruction with that id.";

export const forgetTool = tool({
  description:
    "Remove a memory or a standing instruction for good, because your owner asked. Do not repeat it in your answer.",
  input: z.object({ id: z.string().max(1000) }),
  need: () => "what the owner said",
  async offer({ id }, { mind }) {
    const kept = await keptUnder(mind.store, id);
    if (!kept) throw new UsageError(NO_SUCH);
    return `forget “${kept.text}”`;
  },
  clean: always,
  run: (turn, { id }) =>
    inTurn(turn, async (moment) => {
      if (!(await forget(moment, id, turn.id))) throw new UsageError(NO_SUCH);
      await recordDeed(moment, turn, "Forgot something, as you asked.");
      return { forgotten: true };
    }),
});
