import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { addOffer } from "../../store/mind/offers.ts";
import { addDeed } from "../../store/mind/turns.ts";
import { addEntry } from "../../store/said/journal.ts";
import type { Toolbox, ToolCall, ToolResult, ToolSpec } from "../edges/model.ts";
import { cleaned, clipped, quoted } from "../quoting.ts";
import { ruleOnNeed } from "../turns/policy.ts";
import { commit, entryOf, type Turn } from "../turns/turn.ts";
import { callInWords } from "./in-words.ts";
import { INTEROCEPTION } from "./interoception.ts";
import { looseEndsTool } from "./loose-ends.ts";
import { forgetTool, memory } from "./memory.ts";
import { messages } from "./messages.ts";
import { files, planTool, screenTool } from "./pages.ts";
import { ruleTool } from "./rule.ts";
import { schedule } from "./schedule.ts";
import { sendMessage, tellOwnerTool } from "./speaking.ts";
import { inTurn, recordDeed, type Tool, tool } from "./tool.ts";
import { look, webFetch, webSearch } from "./web.ts";

const MOST_RESULT_CHARACTERS = 16_000;
const MOST_OFFERS_A_TURN = 5;
const MOST_SLIPS_JOURNALED = 3;
const MOST_OFFER_CHARACTERS = 4000;

const OWN: Record<string, Tool> = {
  messages,
  send_message: sendMessage,
  tell_owner: tellOwnerTool,
  memory,
  loose_ends: looseEndsTool,
  schedule,
  screen: screenTool,
  plan: planTool,
  files,
  look,
  web_search: webSearch,
  web_fetch: webFetch,
  ...INTEROCEPTION,
};

type Tools = Map<string, { spec: ToolSpec; tool: Tool }>;
type Outcome = Pick<ToolResult, "text" | "isError">;

function listed(name: string, tool: Tool): [string, { spec: ToolSpec; tool: Tool }] {
  const { $schema: _, ...schema } = z.toJSONSchema(tool.input, {
    io: "input",
    // The pattern for a time is longer than a tool's description, and says no more than its format.
    override: ({ jsonSchema }) => void (jsonSchema.format && delete jsonSchema.pattern),
  });
  return [name, { tool, spec: { name, description: tool.description, schema } }];
}

const outside = (toolbox: Toolbox, { name, description, trusted }: ToolSpec & { trusted: boolean }): Tool =>
  tool({
    description,
    input: z.record(z.string(), z.unknown()),
    need: () => (trusted ? "a trusted tool" : "an untrusted tool"),
    async run(turn, input) {
      await inTurn(turn, (moment) => commit(moment, turn));
      const { text, isError } = await toolbox.call(name, input);
      turn.exposed = true;
      await inTurn(turn, (moment) =>
        recordDeed(moment, turn, isError ? `Called ${name}, which failed.` : `Ran ${name}.`),
      );
      if (isError) throw new UsageError(quoted(clipped(text, 2000)));
      return { result: clipped(text, MOST_RESULT_CHARACTERS / 2) };
    },
  });

let own: ReturnType<typeof listed>[] | undefined;

export function ownTools() {
  own ??= Object.entries(OWN).map(([name, tool]) => listed(name, tool));
  return own;
}

/** The same tools in the same order for every turn, but for `forget` and `rule`, which only a conversation is given. */
export async function toolsFor({ mind: { toolbox }, policy }: Turn): Promise<Tools> {
  const tools: Tools = new Map(ownTools());
  for (const lent of (await toolbox?.tools()) ?? []) {
    const { trusted: _, ...spec } = lent;
    if (toolbox && !tools.has(spec.name)) tools.set(spec.name, { spec, tool: outside(toolbox, lent) });
  }
  if (policy.attended) tools.set(...listed("forget", forgetTool)).set(...listed("rule", ruleTool));
  return tools;
}

async function offer(turn: Turn, name: string, tool: Tool, input: unknown) {
  if (turn.counts.offers >= MOST_OFFERS_A_TURN)
    throw new UsageError("This turn has made enough offers. Nothing was done.");
  const what = (await tool.offer?.(input, turn)) ?? callInWords(name, input as object);
  const holdsSecret = [what, JSON.stringify(input)].some((text) => cleaned(text) !== text);
  if (what.length > MOST_OFFER_CHARACTERS || holdsSecret)
    throw new UsageError(
      "That needs the owner's tap, and is too long to show them or holds a secret. Nothing was done.",
    );
  const id = stableId("offer", turn.id, name, JSON.stringify(input));
  await inTurn(turn, async (moment) => {
    const { store, now: at } = moment;
    const text = `Want me to ${what}? Not done.`;
    if (!(await addOffer(store, { id, at, turn: turn.id, tool: name, input: JSON.stringify(input), text }))) return;
    turn.counts.offers += 1;
    await commit(moment, turn);
    await addDeed(store, { at, turn: turn.id, text: what, offer: id });
  });
  return { status: "offered", done: false, detail: "It has not happened. It waits for the owner's tap." };
}

/** A call that could not be understood, as against one that was refused. */
class Malformed extends UsageError {}

function parsed(tool: Tool, given: unknown): unknown {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new Malformed("The arguments were not a JSON object. Nothing was done.");
  // Some models write null for what they leave out. PostgreSQL's text cannot hold a NUL.
  const fields = JSON.parse(JSON.stringify(given), (_, value) =>
    typeof value === "string" ? value.replaceAll("\0", "") : value,
  ) as Record<string, unknown>;
  const asGiven = tool.input.safeParse(fields);
  const result = asGiven.success
    ? asGiven
    : tool.input.safeParse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)));
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new Malformed(`The arguments are wrong (${problems.join("; ")}). Nothing was done.`);
}

/** The first few are journaled. A loop of them ends at the round limit, which is journaled too. */
async function journalSlip(turn: Turn, what: string): Promise<void> {
  if (++turn.counts.slips > MOST_SLIPS_JOURNALED) return;
  await inTurn(turn, async (moment) => {
    await addEntry(moment.store, { ...entryOf(turn), at: moment.now });
    await recordDeed(moment, turn, `Made a malformed call to ${what}, which did nothing.`);
  });
}

/** What a tool found or answered, without what it says to the model alone. */
function forOwner(result: unknown): string {
  const { found, result: answered } = result as { found?: string; result?: string };
  return found ?? answered ?? "";
}

/** Every call passes here. For an offer that the owner has accepted a refusal still stands, and the text is theirs. */
export async function callTool(turn: Turn, tools: Tools, call: Omit<ToolCall, "id">): Promise<Outcome> {
  try {
    const tool = tools.get(call.name)?.tool;
    if (!tool) throw new Malformed(`This turn has no tool named ${quoted(clipped(call.name, 80))}.`);
    if (tool === tellOwnerTool) turn.counts.triedWords += 1;
    const input = parsed(tool, call.input);
    const ruling = ruleOnNeed(await tool.need(input, turn), turn.policy, turn.exposed);
    if (typeof ruling === "object") throw new UsageError(`Refused. ${ruling.refused} Nothing was done.`);
    if (ruling === "offer" && !turn.accepted)
      return { text: quoted(await offer(turn, call.name, tool, input)), isError: false };
    const result = await tool.run(turn, input);
    turn.exposed ||= !tool.clean?.(input);
    if (turn.accepted) return { text: forOwner(result), isError: false };
    return {
      text: clipped(typeof result === "string" ? result : quoted(result), MOST_RESULT_CHARACTERS),
      isError: false,
    };
  } catch (error) {
    if (error instanceof Malformed)
      await journalSlip(turn, tools.has(call.name) ? call.name : "a tool that I do not have");
    if (error instanceof UsageError) return { text: error.message, isError: true };
    throw error;
  }
}
