import { DAY, MINUTE, wallTime } from "../src/events/time.ts";
import type { Model, ModelRequest, ToolCall, Usage } from "../src/mind/edges/model.ts";
import { bytesIn } from "../src/mind/spend/metered.ts";
import { knownPricing } from "../src/models/prices.ts";
import { readPaths } from "../src/readers/read-paths.ts";
import { replay } from "../src/run/replay/replay.ts";

const ZONE = "America/Chicago";
const OWNER = ["Dana Whitlock", "Dana", "dana@example.com"];
const TIMER_CALLS_A_DAY = DAY / (30 * MINUTE);
const BYTES_A_TOKEN = 4;

/** The least that a good model would do: a wake that has a job makes one call of a tool, and then closes. */
function callFor(task: string): Omit<ToolCall, "id"> | undefined {
  if (task.includes("This is speaking up")) return { name: "tell_owner", input: { message: "Something needs you." } };
  if (task.includes("This is the nightly"))
    return { name: "memory", input: { action: "state", text: "A usual week." } };
  if (task.includes("This is your free time"))
    return { name: "screen", input: { screen: { title: "Tides", html: "<p>~</p>" } } };
  const thread = /This is a ping.* to the thread (".*")\. /.exec(task)?.[1];
  return thread ? { name: "send_message", input: { thread: JSON.parse(thread), message: "I will ask." } } : undefined;
}

/** Priced as the real model, with no discount for the cache on either side. */
function scripted(id: string, asked: { question: ModelRequest; usage: Usage }[]): Model {
  const costUsd = knownPricing("anthropic", id, undefined);
  if (!costUsd) throw new Error(`${id} has no known price.`);
  return {
    name: id,
    browses: false,
    costUsd,
    async ask(request) {
      const inputTokens = Math.ceil(bytesIn(request) / BYTES_A_TOKEN);
      const usage = { inputTokens, cachedTokens: 0, writtenTokens: 0, outputTokens: 100, searches: 0 };
      asked.push({ question: request, usage });
      const [first, ...rest] = request.lines;
      const call = first?.role === "user" && rest.length === 0 && request.tools.length > 0 && callFor(first.text);
      return {
        status: "answered",
        text: call ? "" : '{"findings": []}',
        calls: call ? [{ id: "call", ...call }] : [],
        usage,
      };
    },
  };
}

const row = (name: string, calls: number, tokens: number, usd: number) =>
  console.log(`| ${name} | ${calls.toFixed(1)} | ${Math.round(tokens).toLocaleString("en-US")} | $${usd.toFixed(3)} |`);

export async function week(withNoticer: boolean, until?: number) {
  const asked: { question: ModelRequest; usage: Usage }[] = [];
  const model = scripted("claude-sonnet-5-5", asked);
  const budget = {
    model,
    noticerModel: withNoticer ? scripted("claude-haiku-5-5", asked) : undefined,
    capUsd: 100,
    spentUsd: 0,
    calls: 0,
  };
  const replayed = await replay(readPaths(["examples/week"], { zone: ZONE }), {
    zone: ZONE,
    owner: OWNER,
    budget,
    until,
  });
  const busy = [...replayed.messagesByDay.keys()];
  const [first, last] = [Math.min(...busy), Math.max(...busy)];
  const ledger = replayed.ledger.filter(({ day }) => day >= first && day <= last);
  const daily = (of: (line: (typeof ledger)[number]) => number) =>
    ledger.reduce((sum, line) => sum + of(line), 0) / (last - first + 1);
  const figures = [
    daily(({ calls }) => calls),
    daily((line) => line.inputTokens + line.outputTokens),
    daily(({ usd }) => usd),
  ] as const;
  return { replayed, asked, model, figures, first, last };
}

/** How many messages reached the second opinion in any form, and the whole mind's calls as a share of the timer's. */
export function sharesIn({ asked, replayed, figures: [calls] }: Awaited<ReturnType<typeof week>>) {
  const prompts = asked.flatMap(({ question: { tools, lines } }) => (tools.length === 0 ? lines : []));
  const rows = prompts.flatMap((message) => (message.role === "user" ? (message.text.match(/^\{.*\}$/gm) ?? []) : []));
  const ids = rows.map((row) => JSON.parse(row)).flatMap(({ id, sources }) => sources ?? id);
  const messages = [...replayed.messagesByDay.values()].reduce((sum, count) => sum + count, 0);
  return { sent: new Set(ids).size, messages, ofTimer: calls / TIMER_CALLS_A_DAY };
}

/** The example week with a scripted model, beside a timer that sends the nightly's prompt and is answered at once. */
export async function benchMind(): Promise<void> {
  const local = await week(false);
  const looks = local.asked.filter(
    ({ question: { lines } }) => lines.length === 1 && JSON.stringify(lines).includes("This is the nightly"),
  );
  const mean = (of: (usage: Usage) => number) => looks.reduce((sum, { usage }) => sum + of(usage), 0) / looks.length;
  console.log(
    `Over the ${local.last - local.first + 1} days that have messages:\n\n| A day | Calls | Tokens | Cost |\n|---|---|---|---|`,
  );
  row(
    "A 30-minute timer",
    TIMER_CALLS_A_DAY,
    TIMER_CALLS_A_DAY * mean((usage) => usage.inputTokens + usage.outputTokens),
    TIMER_CALLS_A_DAY * mean(local.model.costUsd),
  );
  row("Insula", ...local.figures);
  const second = await week(true);
  row("Insula, with a second opinion", ...second.figures);
  const { sent, messages, ofTimer } = sharesIn(second);
  console.log(
    `\nWith a second opinion: ${(100 * ofTimer).toFixed(0)}% of the timer's calls. It was sent ${sent} of ${messages} messages, ` +
      "counting those shown as context or quoted.",
  );

  const { replayed } = await week(false, local.replayed.until + 5 * DAY);
  for (let day = local.last + 1; day < wallTime(replayed.until, ZONE).day; day++) {
    const lines = replayed.ledger
      .filter((line) => line.day === day)
      .map(({ calls, reason }) => `${calls} for ${reason}`);
    console.log(`Day ${day - local.last} with no input: ${lines.join(", ") || "no call"}.`);
  }
}
