import colors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { sourceName } from "../events/source-names.ts";
import type { Place } from "../noticing/noticing.ts";
import { oneLine } from "./terminal.ts";

const WIDEST = 100;

export const { bold, dim } = colors;

export const inColourOf = (way: string): ((text: string) => string) =>
  way === "push" ? colors.red : way === "note" ? colors.cyan : colors.dim;

/** A paragraph whose first line starts with `lead`, and whose other lines are indented to match. */
export function hanging(lead: string, indent: number, text: string, style = (line: string) => line): string {
  const width = Math.max(40, Math.min(process.stdout.columns || WIDEST, WIDEST) - indent);
  const lines = wrapAnsi(oneLine(text), width, { hard: true }).split("\n");
  return lines.map((line, index) => (index === 0 && lead ? lead : " ".repeat(indent)) + style(line)).join("\n");
}

/** "mail, Band camp" or "WhatsApp, Soccer parents" */
export const whereAt = ({ source, title }: Pick<Place, "source" | "title">): string =>
  [sourceName(source), title && oneLine(title, 50)].filter(Boolean).join(", ");
