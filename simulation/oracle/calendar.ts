// The oracle tells the time by Intl alone, so that a fault in Insula's own arithmetic cannot hide itself.
export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

const formats = new Map<string, Intl.DateTimeFormat>();

/** What a wall clock shows at an instant, as if it were UTC. */
function shown(at: number, timeZone: string): number {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(at)) ?? [];
  return at + Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

export const localDay = (at: number, zone: string): number => Math.floor(shown(at, zone) / DAY);
export const localHour = (at: number, zone: string): number => (shown(at, zone) % DAY) / HOUR;

/** When a wall clock first shows a time or, if it skips that time, would have. */
export function whenShown(wall: number, zone: string): number {
  const byOffsetAt = (near: number) => wall - (shown(near, zone) - near);
  const [before, after] = [byOffsetAt(wall - DAY), byOffsetAt(wall + DAY)];
  return shown(before, zone) !== wall && shown(after, zone) === wall ? after : before;
}
