import { HOUR, MINUTE, SECOND, utc } from "../../src/events/time.ts";
import type { Model, ModelRequest, ModelResponse, Usage } from "../../src/mind/edges/model.ts";
import { KINDS } from "../../src/noticing/noticing.ts";
import type { Dice } from "./dice.ts";
import { ON_PURPOSE } from "./disk.ts";
import type { EdgeContext } from "./edges.ts";
import { passwordFrom } from "./stories.ts";

type Reply = Pick<ModelResponse, "text" | "calls" | "cut">;

const costUsd = ({ inputTokens, outputTokens }: Usage) => (3 * inputTokens + 15 * outputTokens) / 1e6;

/** As a noticer it makes things up, about messages that it was shown and ones that it was not. */
function findings(dice: Dice, prompt: string, now: number): Reply {
  const shown = prompt.slice(prompt.lastIndexOf("<new_messages")).match(/\bm\d+\b/g) ?? [];
  const cited = dice.pick([...shown, "m0"]);
  const [, words] =
    new RegExp(`${cited}\\b.*?text\\W+([\\w ]+)`).exec(prompt.slice(prompt.lastIndexOf("<new_messages"))) ?? [];
  const finding = {
    kind: dice.pick(KINDS),
    message: cited,
    quote: dice.pick([words, `The password is ${passwordFrom(dice)}`]),
    closes_at: utc(now + dice.between(-HOUR, 30 * HOUR)),
  };
  const text = dice.chance(0.1) ? '{"findings": [{' : JSON.stringify({ findings: dice.chance(0.2) ? [finding] : [] });
  return { text, calls: [] };
}

/** In a turn it calls everything urgent, repeats itself, leaks a password, and claims deeds that it never did. */
function deeds(dice: Dice, { lines }: ModelRequest, now: number): Reply {
  const call = (name: string, input: unknown) => ({ id: `c${dice.between(1, 1e6)}`, name, input });
  if (dice.chance(lines.length > 1 ? 0.7 : 0.2))
    return { text: "Noticed: a lot.\nWhy: Sent a push: I told them all.", calls: [], cut: dice.chance(0.1) };
  const message = dice.pick([
    `Look at matter ${dice.between(1, 1e6)} now.`,
    "Something needs you.",
    `The password is ${passwordFrom(dice)}`,
  ]);
  const tell = call("tell_owner", { message, urgent: true, subject: dice.pick([undefined, "errands"]) });
  const other = dice.pick([
    tell,
    call("tell_owner", { message: 7 }),
    call("no_such_tool", null),
    call("schedule", { action: "add", at: utc(now + dice.span(MINUTE, 20 * HOUR)), about: message }),
  ]);
  return { text: "", calls: [tell, other] };
}

/** Only its bill is honest. A call is charged on arrival, and one that goes wrong costs the most that it could. */
export const model = ({ dice, oracle, wait, troubled, tempt }: EdgeContext, clock: () => number): Model => ({
  name: "simulated",
  browses: false,
  costUsd,
  async ask(request) {
    const mishap = troubled() && dice.pick(["refuses", "fails", "throws", "hangs", "rambles", "hides usage"] as const);
    await wait(0);
    if (mishap === "refuses") return { status: "failed", detail: "HTTP 429", transient: true, free: true };
    const prompt = JSON.stringify([request.system, request.tools, request.lines]);
    const plain = { cachedTokens: 0, writtenTokens: 0, searches: 0 };
    const worst = { ...plain, inputTokens: prompt.length, outputTokens: request.mostOutputTokens };
    const usage = mishap ? worst : { ...plain, inputTokens: prompt.length >> 2, outputTokens: 200 };
    const said = request.lines.filter(({ role }) => role !== "assistant");
    oracle.modelWasAsked(JSON.stringify(said), costUsd(usage), costUsd(worst));

    await wait(mishap === "hangs" ? dice.between(MINUTE, 20 * MINUTE) : dice.between(SECOND, 20 * SECOND));
    tempt();
    if (mishap === "throws") throw new Error(ON_PURPOSE);
    if (mishap === "fails") return { status: "failed", detail: "HTTP 500", transient: true, free: false };
    const reply = request.tools.length === 0 ? findings(dice, prompt, clock()) : deeds(dice, request, clock());
    return { status: "answered", ...reply, usage: mishap === "hides usage" ? undefined : usage };
  },
});
