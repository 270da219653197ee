// Messages and calendar entries, as the encoder is shown them in a pair.
import type { CalendarEntry } from "../../events/event.ts";
import type { Owner } from "../../events/people.ts";
import { envelopeOf } from "../../extraction/encoding/envelope.ts";
import type { PairSide } from "../../extraction/encoding/windows.ts";
import type { Span } from "../../extraction/span.ts";
import { CALENDAR } from "../../noticing/noticing.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";

/** Without what was made of it, which the encoder has no use for. */
export function sideOf(stored: StoredMessage, owner: Owner, known: boolean, quote?: Span): PairSide {
  const { findings: _, plan: __, ...message } = stored;
  // A mail that is all markup has its facts for words.
  const text = message.text || (message.bookings?.[0]?.title ?? message.attachments?.[0]?.name ?? "");
  return { ...envelopeOf({ ...message, text }, owner, known), spans: quote && [quote] };
}

/** The encoder learned an entry as a mail from "Calendar" that gives its title. */
export function entryAsSide({ id, at, title }: CalendarEntry, owner: Owner): PairSide {
  const words = { subject: title, text: title };
  const heading = { source: "mail", thread: id, from: CALENDAR, fromName: "Calendar" };
  return envelopeOf({ type: "message", id, at, ...heading, ...words }, owner, false);
}
