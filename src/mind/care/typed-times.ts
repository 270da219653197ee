import { clockFace, minuteOf } from "../../events/time.ts";

const NAMED = new Map([
  ["noon", "12:00"],
  ["midnight", "00:00"],
]);

/** Each time in a list as people type one, such as "8am, 2.30 p.m. and 20:00". */
export const parseDoseTimes = (typed: readonly string[]): string[] =>
  typed
    .join(" ")
    .replace(/\s*([ap])\.?m\b\.?/gi, "$1m")
    .split(/[\s,;&]+/)
    .filter((word) => word !== "" && word.toLowerCase() !== "and");

/** One of them as "HH:MM". A bare "8" could be morning or evening, so it gives undefined. */
export function slotFor(time: string): string | undefined {
  const [, hour, minutes = "00", half] = /^(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?([ap])m$/i.exec(time) ?? [];
  const afternoon = half?.toLowerCase() === "p" ? 12 : 0;
  const minute = minuteOf(half ? `${(Number(hour) % 12) + afternoon}:${minutes}` : time.replace(".", ":"));
  return minute === undefined ? NAMED.get(time.toLowerCase()) : clockFace(minute);
}
