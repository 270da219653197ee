import { stableId } from "../../src/events/stable-id.ts";

/** A number below `count` that is always the same for the same words. */
export const drawn = (count: number, ...words: (string | number)[]): number =>
  [...stableId(...words)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 0) % count;
