import type { Message } from "./event.ts";

const PHONE = /^\+?[\d\s().-]{7,}$/;

/** One spelling for an address, number or name. Numbers match on their last nine digits, whatever the prefix. */
export function handleOf(who: string): string {
  const plain = who
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .toLowerCase();
  if (PHONE.test(plain)) return plain.replace(/\D/g, "").slice(-9);
  return plain.replace(/\s+/g, " ");
}

/** dana+shop@example.com is delivered to dana@example.com. */
export const mailboxOf = (who: string): string => handleOf(who).replace(/^([^+@\s]+)\+[^@\s]*@/, "$1@");

export const isName = (who: string): boolean => !who.includes("@") && /\p{L}/u.test(who);

/** The owner as others know them. */
export interface Owner {
  /** Their names in the order given. The first is what others call them. */
  names: string[];
  handles: ReadonlySet<string>;
}

export const ownerKnownAs = (identities: readonly string[]): Owner => ({
  names: identities.filter(isName).map((name) => name.trim()),
  handles: new Set(identities.map(mailboxOf)),
});

export const isOwner = (owner: Owner, who: string): boolean => owner.handles.has(mailboxOf(who));

/** A display name never counts: anyone can write the owner's name on a From line. */
export const wroteIt = (owner: Owner, message: Message): boolean => message.fromOwner ?? isOwner(owner, message.from);

/** Someone in the owner's address book, with their addresses and numbers. */
export interface Contact {
  name: string;
  handles: string[];
}
