// A replay takes its messages in order, but what each one says can be found sooner, on other cores.
import { isDeepStrictEqual } from "node:util";
import type { Event, Message } from "../../events/event.ts";
import { handleOf, type Owner, wroteIt } from "../../events/people.ts";
import { type Envelope, envelopeOf } from "../../extraction/encoding/envelope.ts";
import type { Extractor } from "../../extraction/extractor.ts";
import type { Findings } from "../../extraction/findings.ts";
import { messageWithoutSecrets } from "../../secrets/hide.ts";

const EVENTS_AHEAD = 64;

interface Scope {
  owner: Owner;
  zone: string;
  /** Messages outside these are never read. */
  from: number;
  until: number;
}

interface Begun {
  envelope: Envelope;
  /** Undefined if it failed. */
  findings: Promise<Findings | undefined>;
}

const keyOf = ({ source, id }: Message) => `${source} ${id}`;

/** All that the extractor goes by. Ingest may put a reply in another thread, which makes no odds to it. */
const shown = ({ message, bits, ownersNames, toSelf = false }: Envelope): unknown =>
  JSON.parse(JSON.stringify([{ ...message, thread: undefined }, bits, ownersNames, toSelf]));

/** Foresees the envelope that the mind will make of each message, given them all in order. */
function foreseeing(owner: Owner): (event: Message) => Envelope {
  const [writtenTo, writtenIn] = [new Set<string>(), new Set<string>()];
  return (event) => {
    const message = messageWithoutSecrets({ ...event, fromOwner: wroteIt(owner, event) }, []);
    const { fromOwner, from, source, thread, to = [], cc = [] } = message;
    if (fromOwner) {
      writtenIn.add(`${source} ${thread}`);
      for (const who of [...to, ...cc]) writtenTo.add(handleOf(who));
    }
    return envelopeOf(message, owner, writtenTo.has(handleOf(from)) || writtenIn.has(`${source} ${thread}`));
  };
}

/**
 * Has `others` read the messages that are about to pass `through`. What they found is used only if the mind then asks
 * about that very envelope, and otherwise `own` reads it, so a wrong guess costs time and never changes a result.
 */
export function readingAhead(own: Extractor, others: readonly Extractor[], { owner, zone, from, until }: Scope) {
  const foresee = foreseeing(owner);
  const begun = new Map<string, Begun>();
  let turn = 0;

  function begin(event: Event): void {
    const other = others[turn % others.length];
    if (!other || event.type !== "message" || event.at > until || begun.has(keyOf(event))) return;
    const envelope = foresee(event);
    if (event.at < from) return;
    turn += 1;
    begun.set(keyOf(event), { envelope, findings: other.read(envelope, zone).catch(() => undefined) });
  }

  const read: Extractor["read"] = async (envelope, inZone) => {
    for (const [key, earlier] of begun) if (earlier.envelope.message.at < envelope.message.at) begun.delete(key);
    const guess = begun.get(keyOf(envelope.message));
    const isRight = guess && inZone === zone && isDeepStrictEqual(shown(guess.envelope), shown(envelope));
    return (isRight && (await guess.findings)) || own.read(envelope, inZone);
  };

  function* through<Batch extends readonly Event[]>(batches: Iterable<Batch>): Generator<Batch> {
    const held: Batch[] = [];
    for (const batch of batches) {
      batch.forEach(begin);
      held.push(batch);
      while (held.flat().length > EVENTS_AHEAD) yield* held.splice(0, 1);
    }
    yield* held;
  }

  return { extractor: { ...own, read }, through };
}
