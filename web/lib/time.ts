type Instant = string | number;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const STYLES = {
  time: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  weekday: { weekday: "short" },
  day: { weekday: "short", day: "numeric", month: "short" },
  date: { weekday: "long", day: "numeric", month: "long" },
  year: { year: "numeric" },
  numeric: { day: "2-digit", month: "2-digit", year: "numeric" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

// Making a format costs a hundred times as much as using one.
const formats = new Map<string, Intl.DateTimeFormat>();

function written(style: keyof typeof STYLES, timeZone: string, at: Instant): string {
  const format = formats.get(style + timeZone) ?? new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone });
  formats.set(style + timeZone, format);
  return format.format(new Date(at)).replace(",", "");
}

function span(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / MINUTE));
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 6 * 60 && minutes % 60 > 0) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

/** Times as Insula's own notes write them. */
export function clockIn(zone: string, now: Instant) {
  const nowAt = new Date(now).getTime();
  const time = (at: Instant) => written("time", zone, at);
  const dated = (style: "day" | "date") => (at: Instant) => {
    const year = written("year", zone, at);
    return written(style, zone, at) + (year === written("year", zone, now) ? "" : ` ${year}`);
  };
  const [day, date] = [dated("day"), dated("date")];
  return {
    nowAt,
    time,
    day,
    date,
    /** As a date input takes it. */
    isoDate: (at: Instant) => written("numeric", zone, at).split("/").reverse().join("-"),
    weekday: (at: Instant) => written("weekday", zone, at),
    isToday: (at: Instant) => day(at) === day(now),
    /** A time today is only its clock face. */
    when: (at: Instant) => (day(at) === day(now) ? time(at) : `${day(at)}, ${time(at)}`),
    relative(at: Instant): string {
      const aheadMs = new Date(at).getTime() - nowAt;
      return aheadMs >= 0 ? `in ${span(aheadMs)}` : `${span(-aheadMs)} ago`;
    },
  };
}

export type TimeFormats = ReturnType<typeof clockIn>;
