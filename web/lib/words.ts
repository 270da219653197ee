import { sourceName } from "../../src/events/source-names.ts";

const SMALL = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "three notes", "1,204 messages" */
export const counted = (count: number, noun: string): string =>
  `${SMALL[count] ?? count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "under 1¢" : `$${usd.toFixed(2)}`);

export const sourceTitle = (source: string): string =>
  sourceName(source) === source ? capitalised(source) : sourceName(source);
