const ELLIPSIS = "…";
// Past this, the last "word" is an address or a script with no spaces, and is cut between characters instead.
const LONGEST_WORD = 80;

/** The room that text takes inside a JSON string. */
export const jsonBytes = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;

/** Text that fits a channel, cut at a word. `sizeOf` counts as the channel does; by default in UTF-16 units. */
export function cutAtWord(text: string, most: number, sizeOf = (part: string) => part.length): string {
  if (sizeOf(text) <= most) return text;
  let room = most - sizeOf(ELLIPSIS);
  let end = 0;
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, most + 1))) {
    room -= sizeOf(segment);
    if (room < 0) break;
    end += segment.length;
  }
  const lastSpace = text.slice(0, end + 1).search(/\s\S*$/);
  return text.slice(0, lastSpace > 0 && end - lastSpace <= LONGEST_WORD ? lastSpace : end).trimEnd() + ELLIPSIS;
}
