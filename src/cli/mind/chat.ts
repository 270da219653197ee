import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { UsageError } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { reachDaemon } from "../client.ts";
import { dim } from "../page.ts";
import { oneLine, printable } from "../terminal.ts";

// A turn may wait for a ping's ten minutes, and then take ten of its own.
const PATIENCE_MS = 25 * MINUTE;
const DROPPED = "The line to Insula dropped before its answer ended. It may have gone on: see insula thoughts --wakes.";

/** The daemon writes each event as one `event:` line and one `data:` line. */
async function* eventsIn(body: ReadableStream) {
  let event = "";
  try {
    for await (const line of createInterface({ input: Readable.fromWeb(body) })) {
      if (line.startsWith("event: ")) event = line.slice("event: ".length);
      if (line.startsWith("data: "))
        yield { event, ...(JSON.parse(line.slice("data: ".length)) as { text: string; did: string[] }) };
    }
  } catch (cause) {
    throw new UsageError(DROPPED, { cause });
  }
}

async function exchange(said: string, entry: string | undefined): Promise<void> {
  const response = await reachDaemon("/api/conversation", {
    method: "POST",
    headers: { "content-type": "application/json", accept: "text/event-stream" },
    body: JSON.stringify({ text: said, entry }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok || !response.body) {
    const { error } = (await response.json().catch(() => ({}))) as { error?: string };
    throw new UsageError(error ?? `The daemon answered HTTP ${response.status}.`);
  }
  let shown = "";
  for await (const { event, text, did } of eventsIn(response.body)) {
    if (event === "text") {
      shown += text;
      process.stdout.write(printable(text));
    }
    if (event !== "done") continue;
    // A failure is told in code's words, which were never streamed.
    console.log(shown.trimEnd().endsWith(text) ? "" : `${shown && "\n"}${printable(text)}`);
    for (const line of did) console.log(dim(`  · ${oneLine(line)}`));
    if (did.some((line) => line.startsWith("Offered"))) console.log(dim('  Answer with "insula offers".'));
    return;
  }
  throw new UsageError(DROPPED);
}

export async function chat(words: string[], { entry }: { entry?: string }): Promise<void> {
  if (words.length > 0) return exchange(words.join(" "), entry);
  const { isTTY } = process.stdin;
  const input = createInterface({ input: process.stdin, output: isTTY ? process.stdout : undefined, prompt: "> " });
  const lines = input[Symbol.asyncIterator]();
  input.on("SIGINT", () => process.exit(0));
  if (isTTY) console.log(dim("Ctrl-D leaves."));
  try {
    input.prompt();
    for await (const line of lines) {
      if (line.trim()) await exchange(line, entry);
      if (isTTY && process.stdin.readable) input.prompt();
    }
  } finally {
    input.close();
  }
}
