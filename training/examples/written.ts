import { ownerKnownAs } from "../../src/events/people.ts";
import type { Tokenize } from "../../src/extraction/encoding/encoder.ts";
import { envelopeOf } from "../../src/extraction/encoding/envelope.ts";
import { LABELS, RELATIONS, ROLES, SENDERS } from "../../src/extraction/encoding/labels.ts";
import { pushWindowsOf } from "../../src/extraction/encoding/windows.ts";
import { BODY, SUBJECT } from "../../src/extraction/span.ts";
import { drawn } from "./drawn.ts";
import { type Example, type Labelled, pairExample, windowExamples } from "./example.ts";
import { padded } from "./padding.ts";

const LANGUAGES = ["en", "de", "es", "fr", "pt", "it", "nl"];
const OWNERS = `Ana Reis,Ben Okoro,Chloé Marchand,Dev Patel,Elke Brandt,Femke de Wit,Gianni Russo,Hannah Cole,Iker Soto,
  Jo Lindqvist,Kwame Boateng,Lucía Vega,Marco Conti,Nadia Haddad,Oliver Shaw,Priya Nair,Quinn Adler,Rui Tavares,Sam Ortiz,
  Tess Bakker,Uwe Krüger,Vera Novak,Wei Chen,Yusuf Demir,Zoe Martin`.split(/,\s*/);
const LABELLED = new RegExp(`^\\[((?:${LABELS.join("|")})\\b[a-z ]*)\\] (.*)`);
const [ME, OTHER] = ["owner@example.com", "other@example.com"];

function oneOf<Name extends string>(names: readonly Name[], word = ""): Name {
  const name = names.find((one) => one === word);
  if (!name) throw new Error(`"${word}" is not one of ${names.join(", ")}`);
  return name;
}

/** Adds a line to a part's text, and takes its labels and roles out into `found`. */
function withLine(text: string, line: string, part: number, found: Pick<Labelled, "marks" | "roles">): string {
  const [, labels, rest = line] = LABELLED.exec(line) ?? [];
  let whole = text;
  for (const piece of rest.split(/(\{\w+ [^{}]+\})/)) {
    const [, role, words = piece] = /^\{(\w+) (.*)\}$/.exec(piece) ?? [];
    if (role)
      found.roles.push({ part, start: whole.length, end: whole.length + words.length, role: oneOf(ROLES, role) });
    whole += words;
  }
  const named = labels?.split(" ").map((label) => oneOf(LABELS, label));
  if (named) found.marks.push({ part, start: text.length, end: whole.length, labels: named, weight: 1 });
  return whole;
}

function messageIn(block: string, owner: string, story: Pick<Labelled, "origin" | "language">) {
  const called = drawn(4, block) === 0 ? owner : (owner.split(" ")[0] ?? owner);
  const [heading = "", ...lines] = block.replaceAll("OWNER", called).trim().split("\n");
  const [kind = "", name, subjectLine = "", links = ""] = heading.split("|").map((field) => field.trim());
  const [sender, channel, ...flags] = kind.split(/\s+/);
  const found = { marks: [], roles: [] };
  const subject = withLine("", subjectLine, SUBJECT, found);
  const text = lines.reduce((text, line) => withLine(`${text}\n`, line.trim(), BODY, found), "");
  const fromOwner = sender === "owner";
  const message = {
    type: "message" as const,
    id: "",
    at: 0,
    thread: "",
    source: channel === "mail" ? "mail" : "sms",
    from: fromOwner ? ME : OTHER,
    fromName: name || undefined,
    fromOwner,
    to: flags.includes("cc") ? [OTHER] : flags.includes("many") ? [ME, OTHER] : [ME],
    cc: flags.includes("cc") ? [ME] : [],
    group: channel === "group",
    bulk: flags.includes("list"),
    attachments: flags.includes("attached") ? [{ name: "" }] : [],
    subject,
    text,
  };
  const labelled: Labelled = {
    ...story,
    ...found,
    envelope: envelopeOf(message, ownerKnownAs([owner, ME]), flags.includes("known")),
    sender: fromOwner ? undefined : oneOf(SENDERS, sender),
    foreign: !LANGUAGES.includes(story.language),
  };
  return { labelled, links: [...links.matchAll(/(\d) (\w+)/g)] };
}

/** The examples in one file of `data/written`. */
export function writtenExamples(origin: string, file: string, tokenize: Tokenize): Example[] {
  const examples: Example[] = [];
  const firsts: Labelled[] = [];
  for (const story of file.split(/^== ?/m).slice(1)) {
    const [heading = "", ...blocks] = story.split(/^@ /m);
    const about = { origin, language: heading.trim().slice(0, 3).replace(/-$/, "") };
    const owner = OWNERS[drawn(OWNERS.length, story)] ?? "";
    const messages = blocks.map((block) => messageIn(block, owner, about));
    const longer = blocks.flatMap((block) => padded(block, about.language) ?? []);
    for (const { labelled, links } of [...messages, ...longer.map((block) => messageIn(block, owner, about))]) {
      if (labelled.envelope.message.fromName !== "Calendar") examples.push(...windowExamples(labelled, tokenize));
      if (!messages.some((one) => one.labelled === labelled) && drawn(3, story) > 0) continue;
      for (const [, number, relation] of links) {
        const earlier = messages[Number(number) - 1]?.labelled;
        if (earlier) examples.push(pairExample(earlier, labelled, oneOf(RELATIONS, relation), tokenize));
      }
    }
    const first = messages[0]?.labelled;
    if (!first || first.marks.length === 0) continue;
    const stranger = firsts.findLast(({ language }) => language === first.language);
    if (stranger && drawn(8, story, "pair") === 0) examples.push(unrelated(stranger, first, tokenize));
    firsts.push(first);
  }
  return examples;
}

/** Two stories' first messages, as if one sender wrote both. */
function unrelated(earlier: Labelled, later: Labelled, tokenize: Tokenize): Example {
  const message = { ...later.envelope.message, fromName: earlier.envelope.message.fromName };
  return pairExample(earlier, { ...later, envelope: { ...later.envelope, message } }, "other", tokenize);
}

/** The examples in one file of `data/private`. */
export function lineExamples(origin: string, file: string, tokenize: Tokenize): Example[] {
  return [...file.matchAll(/^(\w+) (private|plain) (.+)$/gm)].flatMap(([, language = "", verdict, text = ""]) =>
    [...pushWindowsOf(text, tokenize)].slice(0, 1).map((input) => ({
      ...input,
      origin,
      language,
      text,
      foreign: Number(!LANGUAGES.includes(language)),
      private: Number(verdict === "private"),
    })),
  );
}
