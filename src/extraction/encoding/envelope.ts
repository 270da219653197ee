import type { Message } from "../../events/event.ts";
import { isOwner, type Owner } from "../../events/people.ts";
import { bitsOf } from "./labels.ts";

const CROWD = 7;

/** A message, and what the encoder must be told beside its words. Plain data, so it can cross to another process. */
export interface Envelope {
  message: Message;
  /** A bit for each of `FEATURES` that holds. */
  bits: number;
  /** The words that name the owner, in lower case. */
  ownersNames: string[];
  /** The owner forwarded it to themselves, so what it passes on is the message. */
  toSelf?: boolean;
}

export const nameWords = (name: string): string[] => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

function namesOf({ names, handles }: Owner): string[] {
  const mailboxes = [...handles].flatMap((handle) => /^[^@]+(?=@)/.exec(handle) ?? []);
  return [...new Set((names.length > 0 ? names : mailboxes).flatMap(nameWords))];
}

/** `known`: the owner has written to the sender, or has them as a contact. */
export function envelopeOf(message: Message, owner: Owner, known: boolean): Envelope {
  const { source, fromOwner, group, bulk, to = [], cc = [], attachments = [] } = message;
  const isOwners = (who: string) => isOwner(owner, who);
  const mail = source === "mail";
  const bits = bitsOf({
    fromOwner,
    mail,
    group,
    known: known && !fromOwner,
    list: bulk,
    many: mail && to.length > 1,
    crowd: mail && to.length + cc.length >= CROWD,
    cc: !fromOwner && !to.some(isOwners) && cc.some(isOwners),
    attached: attachments.length > 0,
  });
  return { message, bits, ownersNames: namesOf(owner) };
}

const AMONG_OTHERS = bitsOf({ group: true, cc: true });

export const isBystander = ({ message, bits, ownersNames }: Envelope): boolean =>
  !message.fromOwner &&
  (bits & AMONG_OTHERS) !== 0 &&
  !nameWords(message.text.slice(0, 6000)).some((word) => ownersNames.includes(word));
