// Written mail is short, and real mail that is long is mostly bulk. Unless some written mail is padded, the model learns
// that a footer means there is nothing to find.
import { readFileSync } from "node:fs";
import { drawn } from "./drawn.ts";

const LINES = [...readFileSync("training/data/padding.txt", "utf8").matchAll(/^(\w+ \w+) (.+)$/gm)];
const SHORT_LINES = 7;

/** A short mail's block with lines added that change none of its labels. Undefined for any other message. */
export function padded(block: string, language: string): string | undefined {
  const [heading = "", ...lines] = block.trim().split("\n");
  function some(kind: string, count: number): string[] {
    const pool = LINES.filter(([, key]) => key === `${language} ${kind}`).map(([, , line = ""]) => line);
    return [...new Set(Array.from({ length: count }, (_, index) => pool[drawn(pool.length, block, index)] ?? ""))];
  }
  const [sender, channel] = heading.split(/\s+/);
  if (channel !== "mail" || lines.length > SHORT_LINES || !some("footer", 1)[0]) return undefined;
  if (sender === "person" || sender === "owner") {
    const greeting = lines[0]?.endsWith(",") && !lines[0].startsWith("[") ? lines.splice(0, 1) : [];
    return [heading, ...greeting, ...some("aside", 1 + drawn(2, block)), ...lines, ...some("signature", 1)].join("\n");
  }
  return [heading, ...lines, ...some("footer", 2 + drawn(3, block))].join("\n");
}
