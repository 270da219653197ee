import type { Message } from "../../events/event.ts";
import { handleOf, isName, mailboxOf } from "../../events/people.ts";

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
  sources: Set<string>;
}

export interface Guess {
  /** The names, addresses and numbers of one person. */
  identities: string[];
  /** Someone else who fits nearly as well. */
  rival?: string;
}

// Gmail alone ignores the dots in an address.
const keyOf = (who: string) => mailboxOf(who).replace(/\.(?=[^@]*@(?:gmail|googlemail)\.com$)/g, "");

const nameOf = ({ name, spelling }: Person) => name ?? (isName(spelling) ? spelling : undefined);
const namesIn = (person: Person): string[] => handleOf(nameOf(person) ?? "").match(/\p{L}+/gu) ?? [];

/** Dana, Dana W. and Dana M. Whitlock may all be Dana Whitlock, and Dana Moss is not. */
function mayBeOne(a: Person, b: Person): boolean {
  const [[first, ...rest], [otherFirst, ...otherRest]] = [namesIn(a), namesIn(b)];
  const [short = "", long = ""] = [rest.at(-1) ?? "", otherRest.at(-1) ?? ""].sort((x, y) => x.length - y.length);
  return first !== undefined && first === otherFirst && (short.length > 1 ? short === long : long.startsWith(short));
}

/** The one with the highest score, and the next one who is not them, if that is a near thing. */
function ranked(people: Person[], score: (person: Person) => number, near: number) {
  const [best, ...others] = people.toSorted((a, b) => score(b) - score(a) || (a.spelling < b.spelling ? -1 : 1));
  const next = best && others.find((other) => !mayBeOne(best, other));
  return { best, rival: best && next && score(next) >= near * score(best) ? next : undefined };
}

/** Who appears in the files, and how. */
export class Participants {
  #people = new Map<string, Person>();
  #spellings = new Map<string, string>();

  #person(spelling: string): Person {
    const key = keyOf(spelling);
    this.#spellings.set(mailboxOf(spelling), key);
    const person = this.#people.get(key) ?? {
      spelling: spelling.includes("@") ? mailboxOf(spelling) : spelling,
      sent: 0,
      received: 0,
      namesAChat: false,
      chats: new Set(),
      sources: new Set(),
    };
    this.#people.set(key, person);
    return person;
  }

  add(message: Message): void {
    const sender = this.#person(message.from);
    sender.sent += 1;
    sender.name ??= message.fromName && isName(message.fromName) ? message.fromName : undefined;
    sender.marked ||= message.fromOwner;
    sender.sources.add(message.source);
    if (message.source === "mail") {
      for (const address of new Set([...(message.to ?? []), ...(message.cc ?? [])]))
        this.#person(address).received += 1;
    } else {
      sender.chats.add(`${message.source} ${message.thread}`);
      sender.namesAChat ||= !message.group && [message.from, message.fromName].includes(message.threadName ?? "");
    }
  }

  get isEmpty(): boolean {
    return this.#people.size === 0;
  }

  includes(identity: string): boolean {
    return this.#people.has(keyOf(identity));
  }

  /** Adds the name that the owner's own messages give them, where no name is known. */
  withName(identities: string[]): string[] {
    const names = identities.flatMap((identity) => this.#people.get(keyOf(identity))?.name ?? []);
    return identities.some(isName) ? identities : [...names.slice(0, 1), ...identities];
  }

  /**
   * In mail, whoever wrote most of what is marked as sent, or else the mailbox that most mail passes through. In chats,
   * whoever is marked, or else is in most of them. Each must go by the name of the one found first.
   */
  guessOwner(): Guess {
    const everyone = [...this.#people.values()];
    const marked = everyone.filter((person) => person.marked);
    const senders = marked.filter(({ sources }) => sources.has("mail"));
    const addressed = everyone.filter(({ received }) => received > 0);
    const inMail =
      senders.length > 0
        ? ranked(senders, ({ sent, received }) => sent + received, 0.5)
        : ranked(addressed, ({ sent, received }) => received + Math.min(sent, 2 * received), 0.6);

    const found = inMail.best ? [inMail.best] : [];
    const named = () => found.find(nameOf);
    const hasOwnersName = (person: Person) => found.some((one) => one === named() && mayBeOne(one, person));
    for (const person of marked.toSorted((a, b) => b.sent - a.sent)) {
      // A chat's export marks only its maker, while a sent folder may hold what an assistant wrote.
      const fitsUnnamed = !person.sources.has("mail") && !(named() && nameOf(person));
      if (!found.includes(person) && (fitsUnnamed || hasOwnersName(person))) found.push(person);
    }

    const chatting = everyone.filter(
      ({ chats, marked, namesAChat }) => chats.size > 0 && marked === undefined && !namesAChat,
    );
    const opensAddress = (person: Person) => inMail.best?.spelling.split(/[^\p{L}]/u)[0] === namesIn(person)[0];
    const fitting = found.length === 0 ? chatting : chatting.filter(named() ? hasOwnersName : opensAddress);
    const inChats = ranked(fitting, ({ chats, sent }) => chats.size + sent / 1e9, 0.75);

    const keys = new Set([...found, inChats.best].map((person) => person && keyOf(person.spelling)));
    const spellings = [...this.#spellings].flatMap(([spelling, key]) =>
      keys.has(key) ? (spelling.includes("@") ? spelling : (this.#people.get(key)?.spelling ?? [])) : [],
    );
    return { identities: this.withName(spellings.sort()), rival: (inMail.rival ?? inChats.rival)?.spelling };
  }
}
