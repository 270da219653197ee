// Control characters move the cursor or start an escape sequence; the rest reorder the text around them.
const UNSAFE = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Other people's text, made safe to print. Line breaks and tabs stay. */
export const printable = (text: string): string => text.replace(UNSAFE, "");

/** The same on one line, cut between characters to at most `width` of them. */
export function oneLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  const characters = [...line.slice(0, 2 * width + 2)];
  return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : line;
}
