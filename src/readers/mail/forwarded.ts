import type { Forwarded } from "../../events/event.ts";
import { squeezed } from "./blanks.ts";
import { shownInstant } from "./mail-date.ts";
import { FIELDS, HISTORY_BANNER, NOTES_STAMP, OTHER_FIELD, RULE, RUN_ON_FIELD } from "./markers.ts";
import { spokenName } from "./names.ts";
import { attributionLength, partedBody } from "./own-words.ts";
import { hasForwardPrefix } from "./thread.ts";

/** When and where the forward was sent, which is what its dates are read against. */
interface Sending {
  at: number;
  zone: string;
}

type Field = keyof typeof FIELDS;
type Header = Partial<Record<Field, string>>;

const LONGEST_HEADER = 200;
const MOST_FORWARDERS = 5;
const ADDRESS = /[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+/;

const fieldOf = (line: string) => (Object.keys(FIELDS) as Field[]).find((name) => FIELDS[name].test(line));

/** The first lines, as the patterns see them. */
const topOf = (lines: string[]) => lines.slice(0, LONGEST_HEADER).map((line) => squeezed(line.slice(0, 500)));

/** Lotus Notes wraps its banner, so that a line of it only ends in dashes. */
const isBanner = (line: string) => HISTORY_BANNER.test(line) || RULE.test(line) || /-{5}$/.test(line);

function underBanner([first = "", ...rest]: string[]): string[] {
  const lines = [
    ...(isBanner(first.trim().slice(0, 300)) ? first.slice(0, 4000).split(RUN_ON_FIELD) : [first]),
    ...rest,
  ];
  return lines.slice(
    Math.max(
      0,
      topOf(lines).findIndex((line) => line && !isBanner(line)),
    ),
  );
}

/** Some programs quote all that they forward, or all but its fields. */
const unquoted = (lines: string[]): string[] =>
  topOf(lines).find(Boolean)?.startsWith(">") ? lines.map((line) => line.replace(/^\s*> ?/, "")) : lines;

/** Lotus Notes writes the sender and the time above the fields, on one line or two, or both in the From field. */
function withNotesSender(header: Header, above: string[]): Header | undefined {
  const lines = header.from === undefined ? above : [header.from];
  const index = lines.findLastIndex((line) => NOTES_STAMP.test(line));
  const stamp = NOTES_STAMP.exec(lines[index] ?? "");
  if (!stamp) return header.from !== undefined || above.length === 0 ? header : undefined;
  const beside = stamp.input.slice(0, stamp.index).replace(/(?:^| )(?:on|am|le|el|em|il|op) $/, "");
  return {
    ...header,
    from: beside.trim() || [...new Set(lines.slice(0, index))].filter((line) => !NOTES_STAMP.test(line)).join(" "),
    sent: stamp[0],
  };
}

/** The fields at the top of a forwarded mail, and how many lines they take. */
function headerIn(lines: string[]): { header: Header; length: number } | undefined {
  const header: Header = {};
  const above: string[] = [];
  let open: Field | undefined;
  let length = 0;
  for (const [index, line] of lines.entries()) {
    if (!line) continue;
    const field = fieldOf(line);
    const afterGap = index > length;
    if ((afterGap && header.subject !== undefined) || (field && header[field] !== undefined)) break;
    if (field) header[field] = line.replace(FIELDS[field], "").trim();
    else if (length === 0) {
      if (above.push(line) > 8) break;
      continue;
    } else if (!OTHER_FIELD.test(line)) {
      const isWrapped = open !== "subject" && (header.subject === undefined || line.includes("@"));
      if (afterGap || !isWrapped) break;
      if (open === "from") header.from += ` ${line}`;
    }
    open = field ?? open;
    length = index + 1;
  }
  const whole = Object.keys(header).length > 1 ? withNotesSender(header, above) : undefined;
  return whole && { header: whole, length };
}

/** What "On Monday at 9:00, Ann wrote:" tells. */
const headerOf = (attribution: string): Header => ({
  from: ADDRESS.exec(attribution)?.[0],
  sent: /^.*?\d:\d\d(?: [AP]M)?/i.exec(attribution)?.[0],
});

function senderIn(written = ""): Pick<Forwarded, "from" | "fromName"> {
  const name = written.replace(/\[mailto:.*|\(.*@.*|[*]/g, "").replace(/ ?@ ?[\w ]+$/, "");
  return { from: ADDRESS.exec(written)?.[0].toLowerCase(), fromName: spokenName(name) };
}

/** The mail in `history`, which is the lines under a forwarder's own words. Undefined when they hold none. */
export function forwardedIn(history: string[], sending: Sending, depth = 1): Forwarded | undefined {
  const opening = underBanner(history);
  const attribution = topOf(opening).slice(0, attributionLength(topOf(opening), 0));
  const rest = underBanner(unquoted(opening.slice(attribution.length)));
  const { header, length } = headerIn(topOf(rest)) ?? { header: headerOf(attribution.join(" ")), length: 0 };
  const body = partedBody(unquoted(rest.slice(length)).join("\n"), false);
  // Someone who only passed it on, with an "FYI" at most, is not who wrote it.
  const passedOn = !body.text || (body.text.length < 20 && (body.forwards || hasForwardPrefix(header.subject ?? "")));
  const first = passedOn && depth < MOST_FORWARDERS && body.history.length > 0;
  const inner = first ? forwardedIn(body.history, sending, depth + 1) : undefined;
  if (inner?.text) return inner;
  if (!body.text && length === 0) return undefined;
  return {
    ...senderIn(header.from),
    subject: header.subject || undefined,
    at: shownInstant(header.sent ?? "", sending.at, sending.zone),
    text: body.text,
  };
}
