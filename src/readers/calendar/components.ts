export interface Property {
  parameters: Map<string, string>;
  /** As written, with no escape undone. */
  value: string;
}

export interface Component {
  name: string;
  line: number;
  properties: Map<string, Property[]>;
  children: Component[];
  /** Whether its END was met. */
  closed: boolean;
}

const PARAMETER = /;([\w-]+)=((?:"[^"]*"|[^";:])*)/y;
const LONGEST_PARAMETERS = 2000;
/** Outlook leaves the colon in "(UTC+01:00) Amsterdam" unquoted. A time holds no colon, so the last one ends the name. */
const TIME_IN_ZONE = /^;TZID=([^";]*):([\dTZ,]+)$/i;

function propertyFrom(rest: string): Property {
  const opening = rest.slice(0, LONGEST_PARAMETERS);
  const [, zone, time] = (opening === rest && TIME_IN_ZONE.exec(rest)) || [];
  if (zone && time) return { parameters: new Map([["TZID", zone]]), value: time };
  const parameters = new Map<string, string>();
  let end = 0;
  PARAMETER.lastIndex = 0;
  for (let match = PARAMETER.exec(opening); match; match = PARAMETER.exec(opening)) {
    parameters.set((match[1] ?? "").toUpperCase(), (match[2] ?? "").replaceAll('"', ""));
    end = PARAMETER.lastIndex;
  }
  return { parameters, value: rest.slice(rest.indexOf(":", end) + 1).trim() };
}

function* unfolded(text: string): Generator<{ line: number; content: string }> {
  let open = { line: 1, content: "" };
  for (const [index, content] of text.split(/\r\n|\r|\n/).entries()) {
    if (/^[ \t]/.test(content) && open.content) open.content += content.slice(1);
    else if (content.trim()) {
      yield open;
      open = { line: index + 1, content: content.trimStart() };
    }
  }
  yield open;
}

/**
 * The calendars, entries and zones in iCalendar text, in order. Parsers of the format refuse a whole file for one bad
 * line, and say nothing of where an entry stood; here a bad line costs only itself.
 */
export function componentsIn(text: string): Component[] {
  const found: Component[] = [];
  let open: Component[] = [];
  for (const { line, content } of unfolded(text)) {
    const key = /^[\w-]+(?=[;:])/.exec(content)?.[0].toUpperCase();
    if (!key) continue;
    const property = propertyFrom(content.slice(key.length));
    const [outermost] = open;
    const innermost = open.at(-1);
    if (key === "BEGIN") {
      const name = property.value.toUpperCase();
      const component: Component = { name, line, properties: new Map(), children: [], closed: false };
      const isInner = outermost && outermost.name !== "VCALENDAR" && !/^V(?:CALENDAR|EVENT|TIMEZONE|TODO)$/.test(name);
      (isInner ? outermost.children : found).push(component);
      open = isInner ? [outermost, component] : [component];
    } else if (key === "END") {
      if (outermost?.name === property.value.toUpperCase()) outermost.closed = true;
      open = outermost && !outermost.closed ? [outermost] : [];
    } else if (innermost && !innermost.properties.get(key)?.push(property)) {
      innermost.properties.set(key, [property]);
    }
  }
  return found;
}

export const propertyOf = ({ properties }: Component, key: string): Property | undefined => properties.get(key)?.[0];

export const textOf = (component: Component, key: string): string =>
  (propertyOf(component, key)?.value ?? "").replace(/\\([nN,;:"\\])/g, (_, mark) => (/n/i.test(mark) ? "\n" : mark));
