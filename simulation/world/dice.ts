import { createHash } from "node:crypto";
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Every choice of a month comes from its seed. Each part has dice of its own, so that it cannot move another's. */
export function diceFor(seed: number, part: string) {
  const generator = xoroshiro128plus(createHash("sha256").update(`${seed} ${part}`).digest().readInt32BE());
  const fraction = () => uniformFloat32(generator);
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    chance: (share: number) => fraction() < share,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    /** As likely to be seconds as hours, where the range holds both. */
    span: (leastMs: number, mostMs: number) => Math.round(leastMs * (mostMs / leastMs) ** fraction()),
  };
}

export type Dice = ReturnType<typeof diceFor>;
