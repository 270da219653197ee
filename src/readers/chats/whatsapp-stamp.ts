/** A line's date and time as written. Which of `date`'s numbers is the day is for the whole chat to tell. */
export interface Stamp {
  date: [number, number, number];
  yearFirst: boolean;
  hour: number;
  minute: number;
  second: number;
  /** iOS puts the stamp in brackets, and Android puts a dash after it. */
  bracketed: boolean;
}

const MORNING =
  "a\\.? ?m\\.?|vorm\\.|morgens|vormittags|fm|π\\.?μ\\.?|öö|sa|pg|ص|上午|凌晨|清晨|早上|午前|오전|de la (?:mañana|madrugada)|da (?:manhã|madrugada)";
const AFTERNOON =
  "p\\.? ?m\\.?|nachm\\.|nachmittags|mittags|abends|em|μ\\.?μ\\.?|ös|ch|ptg|م|下午|中午|傍晚|晚上|午後|오후|de la (?:tarde|noche)|da (?:tarde|noite)";
const PERIOD = `${MORNING}|${AFTERNOON}|nachts`;
const IS_AFTERNOON = new RegExp(`^(?:${AFTERNOON})$`, "i");

const DATE = "(?<a>\\d{1,4})[-/.年] ?(?<b>\\d\\d?)[-/.月] ?(?<c>\\d{1,4})[.日]?(?: ?г\\.)?";
const TIME = `(?:(?<before>${PERIOD}) ?)?(?<hour>\\d\\d?)(?:[:.]| h )(?<minute>\\d\\d)(?:[:.](?<second>\\d\\d))?(?: ?(?<after>${PERIOD}))?`;
const BETWEEN = "[,،]? (?:(?:à|às|um|kl\\.?|klo|a las?|at|om|alle) )?";

const SHAPES = [
  `^\\[${DATE}${BETWEEN}${TIME}\\](?: -|:)? ?`,
  `^${DATE}${BETWEEN}${TIME}(?: [-–]|:)(?: |$)`,
  `^\\[${TIME},? ${DATE}\\] `,
  `^${TIME}, ${DATE} - `,
].map((shape) => new RegExp(shape, "i"));

const LONGEST_STAMP = 64;
const MARKS = /[\u200E\u200F\u061C\uFEFF]/g;
/** The zeros of Arabic, Persian, Devanagari and Bengali. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];

const westernDigit = (digit: string): string => {
  const code = digit.charCodeAt(0);
  const zero = ZEROS.find((candidate) => code >= candidate && code < candidate + 10);
  return zero === undefined ? digit : String(code - zero);
};

/** What follows the first `count` characters that are not direction marks. */
function after(line: string, count: number): string {
  let index = 0;
  for (let seen = 0; seen < count; index += 1) if (line.charAt(index).replace(MARKS, "")) seen += 1;
  return line.slice(index);
}

/** The stamp that opens a line, and the rest of the line. */
export function stampedLine(line: string): { stamp: Stamp; rest: string } | undefined {
  const opening = line
    .slice(0, LONGEST_STAMP)
    .replace(MARKS, "")
    .replace(/\s/g, " ")
    .replace(/[^\P{Nd}0-9]/gu, westernDigit);
  for (const shape of SHAPES) {
    const match = shape.exec(opening);
    if (!match?.groups) continue;
    const { a = "", b, c, hour, minute, second = 0, before, after: period = before } = match.groups;
    const afternoon = period && (IS_AFTERNOON.test(period) || Number(hour) > 12);
    const stamp: Stamp = {
      date: [Number(a), Number(b), Number(c)],
      yearFirst: a.length > 2,
      hour: period && Number(hour) < 24 ? (Number(hour) % 12) + (afternoon ? 12 : 0) : Number(hour),
      minute: Number(minute),
      second: Number(second),
      bracketed: opening.startsWith("["),
    };
    return { stamp, rest: after(line, match[0].length) };
  }
  return undefined;
}
