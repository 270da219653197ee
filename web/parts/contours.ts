const POINTS = 96;

/** One contour line of the island, in a box of 100. Level 0 is the summit and 1 the shore. */
function contour(level: number): string {
  const radius = 7 + 36 * level;
  const [middleX, middleY] = [56 - 6 * level, 44 + 6 * level];
  const points = Array.from({ length: POINTS }, (_, index) => {
    const angle = (index / POINTS) * 2 * Math.PI;
    const bays =
      0.085 * Math.sin(2 * angle - 2.3 + level * 0.5) +
      0.065 * Math.sin(3 * angle + 0.6 + level * 0.7) +
      0.028 * level * Math.sin(5 * angle + 1.9);
    const reach = radius * (1 + bays);
    return `${(middleX + reach * Math.cos(angle)).toFixed(2)} ${(middleY + reach * Math.sin(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

/** The island as a map would draw it, from the summit out. */
export const contours = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => contour(index / (count - 1)));
