import type { Contact } from "../events/people.ts";

// A colon inside a quoted parameter does not begin the value.
const PROPERTY = /^(?:[\w-]+\.)?(FN|N|ORG|EMAIL|TEL)((?:;(?:[^":]|"[^"]*")*)?):(.*)$/i;

/** Android still writes vCard 2.1, whose names are quoted-printable UTF-8. */
function decoded(parameters: string, written: string): string {
  if (!/quoted-printable/i.test(parameters)) return written;
  return written.replace(/(?:=[\dA-F]{2})+/gi, (run) => Buffer.from(run.replaceAll("=", ""), "hex").toString());
}

const partsOf = (value = ""): string[] => value.split(/(?<!\\);/);
const plain = (value = ""): string =>
  value
    .replace(/\\(.)/g, (_, escaped) => (/n/i.test(escaped) ? " " : escaped))
    .replace(/[\s\0]+/g, " ")
    .trim();

function contactIn(card: string): Contact[] {
  const lines = card
    .replace(/^.*quoted-printable.*(?:(?<==)\n.*)+/gim, (soft) => soft.replaceAll("=\n", ""))
    .replace(/\n[ \t]/g, "")
    .split("\n");
  const properties = lines.flatMap((line) => {
    const [, key, parameters = "", written = ""] = PROPERTY.exec(line) ?? [];
    return key ? { key: key.toUpperCase(), value: decoded(parameters, written) } : [];
  });
  const all = (wanted: string) => properties.filter(({ key }) => key === wanted).map(({ value }) => value);
  const [family = "", given = ""] = partsOf(all("N")[0]);
  const name = plain(all("FN")[0]) || plain(`${given} ${family}`) || plain(partsOf(all("ORG")[0])[0]);
  // What follows a number is an extension, or pauses to dial.
  const numbers = all("TEL").map((number) => number.replace(/^tel:|(?:[;,x]|ext).*/gi, ""));
  const handles = [...all("EMAIL").map((address) => address.replace(/^mailto:/i, "")), ...numbers].map((one) =>
    plain(one),
  );
  return name && handles.some(Boolean) ? [{ name: name.slice(0, 200), handles: handles.filter(Boolean) }] : [];
}

/** The cards of a vCard file (2.1, 3 or 4) that have a name, and a number or an address. */
export const readContacts = (text: string): Contact[] =>
  text
    .replace(/\r\n?/g, "\n")
    .split(/BEGIN:VCARD/i)
    .slice(1)
    .flatMap(contactIn);
