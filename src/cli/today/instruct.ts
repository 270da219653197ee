import colors from "picocolors";
import { UsageError } from "../../events/errors.ts";
import type { ShownInstruction } from "../../mind/instructions/instructions.ts";
import { callDaemon } from "../client.ts";
import { dim, hanging } from "../page.ts";
import { oneLine } from "../terminal.ts";
import { pickById, shortId } from "./pick.ts";

const PATH = "/api/instructions";

function listing(items: ShownInstruction[]): string {
  if (items.length === 0)
    return 'No standing instructions. Give one like: insula instruct "leave the soccer chat alone"';
  const lines = items.flatMap(({ id, text, understood }) => {
    const short = shortId(id, items);
    return [
      hanging(`${colors.cyan(short)}  `, short.length + 2, text),
      ...(text === understood ? [] : [hanging("", short.length + 2, understood, dim)]),
    ];
  });
  return [...lines, "", dim("Remove one: insula instruct --remove ID")].join("\n");
}

export async function instruct(words: string[], { remove, json }: { remove?: string; json?: boolean }): Promise<void> {
  const print = (answer: object, inWords: string) => console.log(json ? JSON.stringify(answer) : inWords);
  if (words.length > 0) {
    if (remove !== undefined) throw new UsageError("Give an instruction or --remove, not both.");
    const made = await callDaemon<ShownInstruction>("POST", PATH, { text: words.join(" ") });
    return print(made, oneLine(made.understood));
  }
  const { items } = await callDaemon<{ items: ShownInstruction[] }>("GET", PATH);
  if (remove === undefined) return print({ items }, listing(items));
  const { id, text } = pickById(items, remove, "insula instruct");
  print(await callDaemon("DELETE", `${PATH}/${encodeURIComponent(id)}`), `Removed: ${oneLine(text)}`);
}
