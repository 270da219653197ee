import { UsageError } from "../../events/errors.ts";
import { oneLine } from "../terminal.ts";

const LEAST_SHOWN = 4;

/** The start of an id, long enough to tell it from the rest. Unlike a place in a list, it never comes to mean another. */
export function shortId(id: string, all: readonly { id: string }[]): string {
  let length = LEAST_SHOWN;
  const shared = () => all.some((other) => other.id !== id && other.id.startsWith(id.slice(0, length)));
  while (length < id.length && shared()) length += 1;
  return oneLine(id.slice(0, length));
}

/** The same for each of a long list. An id shares the most with its neighbours in order. */
export function shortIds(all: readonly { id: string }[]): Map<string, string> {
  const sorted = all.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return new Map(sorted.map(({ id }, index) => [id, shortId(id, sorted.slice(Math.max(0, index - 1), index + 2))]));
}

/** The one thing that fits the first test which any passes. `listedBy` is the command that lists them. */
export function pick<Thing>(
  all: Thing[],
  typed: string,
  listedBy: string,
  ...tests: ((thing: Thing) => boolean)[]
): Thing {
  const [first, second] = (typed.trim() && tests.map((test) => all.filter(test)).find((fits) => fits.length > 0)) || [];
  if (first !== undefined && second === undefined) return first;
  const problem = first === undefined ? "Nothing fits" : "More than one fits";
  throw new UsageError(`${problem} "${oneLine(typed, 40)}". "${listedBy}" lists them.`);
}

export const pickById = <Thing extends { id: string }>(all: Thing[], typed: string, listedBy: string): Thing =>
  pick(
    all,
    typed,
    listedBy,
    ({ id }) => id === typed,
    ({ id }) => id.startsWith(typed),
  );
