import { readFileSync } from "node:fs";
import PostalMime from "postal-mime";
import type { Message } from "../../src/events/event.ts";
import { isOwner, ownerKnownAs } from "../../src/events/people.ts";
import type { Tokenize } from "../../src/extraction/encoding/encoder.ts";
import { envelopeOf } from "../../src/extraction/encoding/envelope.ts";
import type { Label, Relation, SenderKind, SpanRole } from "../../src/extraction/encoding/labels.ts";
import { BODY, partOf, type Span, SUBJECT } from "../../src/extraction/span.ts";
import { readPaths } from "../../src/readers/read-paths.ts";
import { type Example, type Labelled, pairExample, windowExamples } from "./example.ts";

/** Into the mail's subject, a line break, and its plain body. */
type Offsets = [start: number, end: number];

export interface MailLabel {
  kind:
    | "ask"
    | "due"
    | "account"
    | "promise"
    | "awaiting"
    | "change"
    | "cancellation"
    | "travel"
    | "household"
    | "event";
  verdict: "tell" | "fine" | "settled";
  at: Offsets;
  roles?: Partial<Record<SpanRole, Offsets>>;
  due?: string;
  by?: string;
}

/** One file of `data/mail`. A mail that it does not list is a person's, with nothing in it. */
export interface Mailbox {
  owner: string[];
  mails: Record<string, { sender?: SenderKind; labels?: MailLabel[]; links?: Record<string, Relation> }>;
}

const UNASKED: Label[] = ["elsewhere", "pay", "yes", "done", "autopay", "withdrawn"];
const SEEN_CHARACTERS = 1100;
const ARGUABLE = 0.8;

function labelsOf({ kind, roles }: MailLabel, fromOwner: boolean): Label[] {
  if (kind === "ask") return roles?.limit ? ["ask", "due"] : ["ask"];
  if (kind === "awaiting") return [fromOwner ? "ask" : "promise"];
  if (kind === "change" || kind === "cancellation") return ["event", kind === "change" ? "moved" : "cancelled"];
  return [kind === "household" ? "home" : kind];
}

/** Each mail's text as the offsets count it, by its id. */
async function rawMails(path: string): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const raw of readFileSync(path, "utf8")
    .split(/^From MAILER-DAEMON .*\n/m)
    .slice(1)) {
    const { messageId = "", subject = "", text = "" } = await PostalMime.parse(raw);
    texts.set(messageId.slice(1, -1), `${subject}\n${text}`);
  }
  return texts;
}

/** Where the reader's text has these words, however it broke the lines. */
function spanOf(message: Message, words: string, after?: Span): Span | undefined {
  const pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "g");
  for (const part of after ? [after.part] : [BODY, SUBJECT]) {
    const found = [...partOf(message, part).matchAll(pattern)];
    const nearest = found.sort(
      (a, b) => Math.abs(a.index - (after?.start ?? 0)) - Math.abs(b.index - (after?.start ?? 0)),
    )[0];
    if (nearest) return { part, start: nearest.index, end: nearest.index + nearest[0].length };
  }
  return undefined;
}

/** The examples in one mailbox of public mail. */
export async function mailExamples(origin: string, path: string, box: Mailbox, tokenize: Tokenize): Promise<Example[]> {
  const [raw, owner] = [await rawMails(path), ownerKnownAs(box.owner)];
  const all = new Map<string, Labelled>();
  for await (const result of readPaths([path], { zone: "America/Chicago" })) {
    if (!("event" in result) || result.event.type !== "message") continue;
    const message = { ...result.event, fromOwner: isOwner(owner, result.event.from) };
    const { sender = "person", labels = [] } = box.mails[message.id] ?? {};
    const wordsAt = (offsets: Offsets) => raw.get(message.id)?.slice(...offsets) ?? "";
    const labelled: Labelled = {
      envelope: envelopeOf(message, owner, false),
      origin,
      language: "en",
      sender: message.fromOwner ? undefined : sender,
      marks: [],
      roles: [],
      unasked: UNASKED,
      seen: SEEN_CHARACTERS,
    };
    for (const label of labels) {
      const span = spanOf(message, wordsAt(label.at));
      if (!span) continue;
      const weight = label.verdict === "fine" && label.kind !== "event" ? ARGUABLE : 1;
      labelled.marks.push({ ...span, labels: labelsOf(label, message.fromOwner), weight });
      for (const [role, offsets] of Object.entries(label.roles ?? {})) {
        const at = spanOf(message, wordsAt(offsets), span);
        if (at) labelled.roles.push({ ...at, role: role as SpanRole });
      }
    }
    if (labelled.marks.length === labels.length) all.set(message.id, labelled);
  }
  const pairs = [...all].flatMap(([id, later]) =>
    Object.entries(box.mails[id]?.links ?? {}).flatMap(([earlierId, relation]) => {
      const earlier = all.get(earlierId);
      return earlier ? pairExample(earlier, later, relation, tokenize) : [];
    }),
  );
  return [...[...all.values()].flatMap((labelled) => windowExamples(labelled, tokenize)), ...pairs];
}
