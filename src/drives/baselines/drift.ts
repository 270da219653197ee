/** One trait of the replies: where it usually lies, and the evidence that it has moved up or down from there. */
type Habit = [count: number, centre: number, spread: number, up: number, down: number];

export type Habits = Record<string, Habit>;

interface Trait {
  /** Undefined where a reply cannot show it. */
  measure(length: number, text: string | undefined): number | undefined;
  /** Replies that never vary would otherwise make any difference look large. */
  leastSpread: number;
  up: string;
  down: string;
}

const REPLIES_TO_LEARN = 20;
const REPLIES_REMEMBERED = 100;
const CHARACTERS_READ = 2000;
const CHARACTERS_FOR_STYLE = 40;
// In spreads: no reply counts as further out than the first, and none nearer than the second counts as evidence.
const FARTHEST = 3;
const SLACK = 1;

const matches = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

const ofStyle =
  (measure: (text: string) => number): Trait["measure"] =>
  (_, text) =>
    text && text.length >= CHARACTERS_FOR_STYLE ? measure(text.slice(0, CHARACTERS_READ)) : undefined;

const perHundred = (pattern: RegExp) => ofStyle((text) => Math.log1p((100 * matches(text, pattern)) / text.length));

const TRAITS: Record<string, Trait> = {
  length: { measure: Math.log1p, leastSpread: 0.25, up: "are longer", down: "are shorter" },
  sentences: {
    measure: ofStyle((text) =>
      Math.log(text.length / Math.max(1, matches(text, /[^\s.!?](?:[.!?]+\s|[。\n]|[.!?]*$)/g))),
    ),
    leastSpread: 0.25,
    up: "have longer sentences",
    down: "have shorter sentences",
  },
  markup: {
    measure: perHundred(/^ {0,8}(?:[-*•#>|]|\d{1,3}\.)|\*\*|```/gm),
    leastSpread: 0.25,
    up: "have more lists and markup",
    down: "have fewer lists and less markup",
  },
  excitement: {
    measure: perHundred(/!|\p{Extended_Pictographic}|\p{Lu}{4,}/gu),
    leastSpread: 0.25,
    up: "have more exclamations, capitals and emoji",
    down: "have fewer exclamations, capitals and emoji",
  },
};

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** A cumulative-sum test on a clipped running mean: a lasting shift adds up, and one odd reply does not. */
function withReply(habit: Habit | undefined, value: number, leastSpread: number, enough: number): Habit {
  const [count, centre, spread, up, down] = habit ?? [0, value, 0, 0, 0];
  const learning = count < REPLIES_TO_LEARN;
  const unit = Math.max(leastSpread, spread);
  const off = learning ? value - centre : Math.max(-FARTHEST * unit, Math.min(FARTHEST * unit, value - centre));
  const evidence = (sum: number, step: number) =>
    learning ? 0 : rounded(Math.min(enough * 1.25, Math.max(0, sum + step / unit - SLACK)));
  // The baseline all but stands still while a shift is suspected, or it would follow the shift and hide it.
  const share = (Math.max(up, down) > enough / 4 ? 0.1 : 1) / (count + 1);
  return [
    Math.min(REPLIES_REMEMBERED, count + 1),
    rounded(centre + off * share),
    rounded(Math.sqrt(spread ** 2 + (off ** 2 - spread ** 2) * share)),
    evidence(up, off),
    evidence(down, -off),
  ];
}

/** The habits with one more reply in them, and in words how the replies have drifted, if they have. No text is kept. */
export function watchDrift(
  last: Habits | undefined,
  reply: { value: number; text?: string },
  enough: number,
): { habits: Habits; drift?: string } {
  const habits = { ...last };
  const shifts: string[] = [];
  for (const [name, trait] of Object.entries(TRAITS)) {
    const value = trait.measure(reply.value, reply.text);
    if (value === undefined) continue;
    const habit = withReply(habits[name], value, trait.leastSpread, enough);
    habits[name] = habit;
    const [, , , up, down] = habit;
    if (Math.max(up, down) >= enough) shifts.push(up > down ? trait.up : trait.down);
  }
  return { habits, drift: shifts.length > 0 ? `Recent replies ${shifts.join(" and ")} than usual.` : undefined };
}
