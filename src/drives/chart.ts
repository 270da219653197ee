/** The box of one drive's lane, in the app and in a replay's page. */
export const [WIDTH, TOP, FLOOR] = [1000, 6, 28];

/** Only firings are on record, so the rise between two is drawn, not measured. The last ends at the live pressure. */
export function ramps(firings: number[], pressure = 0): string {
  const rise = (from: number, to: number, height: number) =>
    `Q${(from + (to - from) * 0.6).toFixed(1)} ${FLOOR} ${to} ${height}V${FLOOR}`;
  const fired = firings.map((x, index) =>
    rise(firings[index - 1] ?? Math.max(0, 2 * x - (firings[1] ?? WIDTH)), x, TOP),
  );
  const start = Math.max(0, 2 * (firings[0] ?? 0) - (firings[1] ?? WIDTH));
  const last = firings.at(-1);
  return `M${start.toFixed(1)} ${FLOOR}${fired.join("")}${last === undefined ? "" : rise(last, WIDTH, FLOOR - (FLOOR - TOP) * pressure)}`;
}

/** A line of no length with round ends is a dot that stays round however the chart is stretched. */
export const dots = (places: number[], y: number) => places.map((x) => `M${x} ${y}h0`).join("");
