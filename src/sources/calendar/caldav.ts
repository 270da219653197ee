import { DomUtils, parseDocument } from "htmlparser2";
import { utc } from "../../events/time.ts";
import { SourceFault } from "../source.ts";
import { ask, type CalendarConnection } from "./request.ts";

type Element = ReturnType<typeof DomUtils.findAll>[number];

const NAMESPACES = 'xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"';
const PROPERTIES =
  "<resourcetype/><current-user-principal/><c:calendar-home-set/><c:supported-calendar-component-set/>";
// From a server's root to the user, to their home, to its calendars.
const MOST_STEPS = 5;

/** Servers choose their own prefixes. */
const named = (name: string, within: Element | Element[]): Element[] =>
  DomUtils.findAll((element) => element.name.replace(/^.*:/, "") === name, [within].flat());

const responsesIn = (xml: string): Element[] =>
  named("response", parseDocument(xml, { xmlMode: true }).children.filter(DomUtils.isTag));

const addressIn = (within: Element | Element[], base: URL): URL | undefined =>
  named("href", within).map((href) => new URL(DomUtils.textContent(href).trim(), base))[0];

const KINDS = ["VEVENT", "VTODO"];

/** A calendar, or a list of tasks, and which of the two kinds of entry it may hold. */
interface Collection {
  url: URL;
  kinds: string[];
}

function collectionIn(response: Element, base: URL): Collection[] {
  const stated = named("comp", response).map(({ attribs }) => attribs.name);
  const kinds = KINDS.filter((kind) => stated.length === 0 || stated.includes(kind));
  const url = named("calendar", named("resourcetype", response)).length > 0 && addressIn(response, base);
  return url && kinds.length > 0 ? [{ url, kinds }] : [];
}

/** Undefined where there is no CalDAV. */
async function calendarsFrom(connection: CalendarConnection, start: URL): Promise<Collection[] | undefined> {
  const body = `<propfind ${NAMESPACES}><prop>${PROPERTIES}</prop></propfind>`;
  const look = async (at: URL, depth: "0" | "1") => {
    const { url, text = "" } = await ask(connection, at, { method: "PROPFIND", depth, body });
    const responses = responsesIn(text);
    return { url, responses, calendars: responses.flatMap((one) => collectionIn(one, url)) };
  };
  let at = start;
  for (let steps = 0; steps < MOST_STEPS; steps += 1) {
    const { url, responses, calendars } = await look(at, "0");
    if (calendars.length > 0) return calendars;
    const home = addressIn(named("calendar-home-set", responses), url);
    if (home) return (await look(home, "1")).calendars;
    const user = addressIn(named("current-user-principal", responses), url);
    if (!user || user.href === url.href) break;
    at = user;
  }
  return undefined;
}

/** The calendars at an address, which may be one calendar's, a user's or only the server's. */
export async function findCalendars(connection: CalendarConnection): Promise<Collection[] | undefined> {
  const { url } = connection.account;
  return (
    (await calendarsFrom(connection, new URL(url))) ?? calendarsFrom(connection, new URL("/.well-known/caldav", url))
  );
}

/** The iCalendar text of each entry, series or task of one kind that has not ended by `since`. */
export async function entriesOf(
  connection: CalendarConnection,
  calendar: URL,
  kind: string,
  since: number,
): Promise<string[]> {
  const range = `<c:time-range start="${utc(since).replace(/[-:]|\.\d+/g, "")}"/>`;
  const filter = `<c:comp-filter name="VCALENDAR"><c:comp-filter name="${kind}">${range}</c:comp-filter></c:comp-filter>`;
  const body = `<c:calendar-query ${NAMESPACES}><prop><c:calendar-data/></prop><c:filter>${filter}</c:filter></c:calendar-query>`;
  const { code, text = "" } = await ask(connection, calendar, { method: "REPORT", depth: "1", body });
  // A server that keeps no tasks may refuse to be asked for them.
  if (kind === "VTODO" && code !== 207) return [];
  // Half a list would cancel the other half.
  if (code !== 207 || !/(multistatus\s*|multistatus[^<>]*\/)>\s*$/.test(text))
    throw new SourceFault(`${calendar.host} did not list a calendar's entries, HTTP ${code}`);
  return named("calendar-data", responsesIn(text)).map(DomUtils.textContent);
}
