const spaced = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase();

// What cannot be seen could carry data past the owner's eye, and a closing quote could end a value early.
const UNSEEN = /[^\P{C}\n]|\p{Default_Ignorable_Code_Point}(?<!\u{FE0F})|”/gu;
const visible = (text: string) =>
  text.replace(UNSEEN, (char) => (char === "”" ? '"' : `[U+${char.codePointAt(0)?.toString(16).toUpperCase()}]`));

function valueInWords(value: unknown): string {
  if (typeof value === "string") return `“${visible(value)}”`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null) return "nothing";
  if (typeof value !== "object") return String(value);
  return `(${(Array.isArray(value) ? value.map(valueInWords).join(", ") : fieldsInWords(value)) || "none"})`;
}

const fieldsInWords = (fields: object): string =>
  Object.entries(fields)
    .map(([name, value]) => `${visible(spaced(name))}: ${valueInWords(value)}`)
    .join("; ");

/** A call as the owner is asked about it, with every argument in full. A lent tool's name begins with its server's. */
export function callInWords(name: string, input: object): string {
  const [, server, own = name] = /^(.+?)__(.+)$/.exec(name) ?? [];
  const fields = fieldsInWords(input);
  return `use “${spaced(own)}”${server ? ` from ${server}` : ""}${fields && `, with ${fields}`}`;
}
