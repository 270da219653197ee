import type { Message } from "../../events/event.ts";
import { handleOf, isName } from "../../events/people.ts";

interface Person {
  spelling: string;
  /** What their messages call them. */
  name?: string;
  sent: number;
  received: number;
  /** A file marks their lines as the owner's, or as someone else's. */
  marked?: boolean;
  /** The one-to-one chat is named after them, so they are the other party. */
  namesAChat: boolean;
  chats: Set<string>;
}

const best = (people: Person[], score: (person: Person) => number): Person | undefined =>
  people.sort((a, b) => score(b) - score(a) || (a.spelling < b.spelling ? -1 : 1))[0];

// dana.w@example.com and Dana_W+shop@example.com are one mailbox.
const mailbox = (address: string) => address.toLowerCase().replace(/\+[^@]*|[._-](?=.*@)/g, "");

/** Who appears in the files, and how. */
export class Cast {
  #people = new Map<string, Person>();

  #person(spelling: string): Person {
    const handle = handleOf(spelling);
    const person = this.#people.get(handle) ?? { spelling, sent: 0, received: 0, namesAChat: false, chats: new Set() };
    this.#people.set(handle, person);
    return person;
  }

  add(message: Message): void {
    const sender = this.#person(message.from);
    sender.sent += 1;
    sender.name ??= message.fromName && isName(message.fromName) ? message.fromName : undefined;
    sender.marked ||= message.fromOwner;
    if (message.source === "mail") {
      for (const address of new Set([...(message.to ?? []), ...(message.cc ?? [])]))
        this.#person(address).received += 1;
    } else {
      sender.chats.add(`${message.source} ${message.thread}`);
      sender.namesAChat ||= !message.group && [message.from, message.fromName].includes(message.threadName ?? "");
    }
  }

  includes(identity: string): boolean {
    return this.#people.has(handleOf(identity));
  }

  /** Adds the name that the owner's own messages give them, where no name is known. */
  withName(identities: string[]): string[] {
    const names = identities.flatMap((identity) => this.#people.get(handleOf(identity))?.name ?? []);
    return identities.some(isName) ? identities : [...names.slice(0, 1), ...identities];
  }

  /** Whoever the files mark as the owner; the mailbox that most mail passes through; the one in most chats. */
  guessOwner(): string[] {
    const everyone = [...this.#people.values()];
    const addressed = everyone.filter((person) => person.received > 0);
    const inMail = best(addressed, ({ sent, received }) => received + Math.min(sent, 2 * received));
    const found = everyone.filter(
      (person) => person.marked || (inMail && mailbox(person.spelling) === mailbox(inMail.spelling)),
    );
    const firstNames = found.map(({ name, spelling }) => handleOf(name ?? spelling).split(/[^\p{L}]/u)[0]);
    const hasOwnersName = ({ spelling }: Person) => firstNames.includes(handleOf(spelling).split(" ")[0]);
    const unmarked = everyone.filter(
      (person) => person.chats.size > 0 && person.marked === undefined && !person.namesAChat,
    );
    const inChats = best(
      found.length > 0 ? unmarked.filter(hasOwnersName) : unmarked,
      ({ chats, sent }) => chats.size * 1e6 + sent,
    );
    const spellings = [...found, ...(inChats ? [inChats] : [])].map((person) => person.spelling);
    return this.withName([...new Set(spellings)].sort());
  }
}
