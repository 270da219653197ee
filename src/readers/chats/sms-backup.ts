import { Parser } from "htmlparser2";
import { handleOf } from "../../events/people.ts";
import { stableId } from "../../events/stable-id.ts";
import { SECOND } from "../../events/time.ts";
import { type InputFile, textPieces } from "../input.ts";
import { foundMessage, type ReadResult } from "../result.ts";
import { idMaker } from "./repeats.ts";

type Attributes = Record<string, string | undefined>;

/** An <sms>, or an <mms> with what its children have added. */
interface Entry {
  number: number;
  fields: Attributes;
  texts: string[];
  sender?: string;
}

const RECEIVED = "1";
const DRAFT = "3";
const SENT_OR_SENDING = ["2", "4", "5", "6"];
const MMS_SENDER = "137";
/** Some phones date an MMS in seconds. No date in milliseconds is this small. */
const SECONDS_BELOW = 1e11;

const ENTITIES: Attributes = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The app writes an emoji as two references, one a surrogate, which XML forbids and parsers refuse or replace. */
function decoded(value: string | undefined): string {
  if (value === undefined || value === "null") return "";
  return value.replace(/&(?:#(x[\da-f]{1,6}|\d{1,7})|(amp|lt|gt|quot|apos));/gi, (whole, number, name) => {
    const code = Number(`0${number}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES[name] ?? whole);
  });
}

function findingsFor(
  { number, fields, texts, sender }: Entry,
  name: string,
  idFor: ReturnType<typeof idMaker>,
): ReadResult[] {
  const place = `${name}, message ${number}`;
  const box = fields.msg_box ?? fields.type;
  if (box === DRAFT) return [];
  const fromOwner = box === RECEIVED ? false : SENT_OR_SENDING.includes(box ?? "") || undefined;
  const people = decoded(fields.address).split("~").filter(Boolean);
  const group = people.length > 1;
  const contact = decoded(fields.contact_name).replace("(Unknown)", "") || undefined;
  const from = fromOwner ? "me" : (group ? sender : (people[0] ?? sender)) || "unknown";
  const date = /^\d+$/.test(fields.date ?? "") ? Number(fields.date) : Number.NaN;
  const thread = stableId(...people.map(handleOf).sort());
  const text = texts.join("\n").replaceAll("\r\n", "\n");
  return [
    foundMessage(place, {
      id: idFor(date, thread, handleOf(from), text),
      at: date < SECONDS_BELOW ? date * SECOND : date,
      source: "sms",
      thread,
      threadName: contact,
      from,
      fromName: fromOwner || group ? undefined : contact,
      fromOwner,
      to: fromOwner ? people : undefined,
      group,
      subject: decoded(fields.sub ?? fields.subject).replace(/^NoSubject$/, "") || undefined,
      text,
    }),
  ];
}

/** SMS Backup & Restore's XML. It is streamed, and an attachment is let go as soon as its tag ends. */
export async function* readSmsBackup(input: InputFile): AsyncGenerator<ReadResult> {
  const idFor = idMaker();
  const ready: ReadResult[] = [];
  let open: Entry | undefined;
  let count = 0;
  let complete = false;

  function finish(): void {
    if (open) ready.push(...findingsFor(open, input.name, idFor));
    open = undefined;
  }

  const parser = new Parser(
    {
      onopentag(tag, fields: Attributes) {
        if (tag === "sms" || tag === "mms") {
          finish();
          count += 1;
          open = { number: count, fields, texts: tag === "sms" ? [decoded(fields.body)] : [] };
          // A lost quote mark makes one tag swallow the next.
          if (Object.keys(fields).some((field) => /["<]/.test(field))) {
            ready.push({ skipped: `${input.name}, message ${count}: its XML is broken` });
            open = undefined;
          }
        } else if (open && tag === "part" && fields.ct?.startsWith("text/plain")) {
          open.texts.push(decoded(fields.text));
        } else if (open && tag === "addr" && fields.type === MMS_SENDER) {
          open.sender = decoded(fields.address);
        }
      },
      onclosetag(tag) {
        if (tag === "sms" || tag === "mms") finish();
        complete ||= tag === "smses";
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  for await (const piece of textPieces(input)) {
    parser.write(piece);
    yield* ready.splice(0);
  }
  if (!complete) yield { skipped: `${input.name}, after message ${open ? count - 1 : count}: the file is cut short` };
}
