import type { Message } from "../../src/events/event.ts";
import type { Accepted } from "./accepted.ts";
import { noticingWithId, sourcesOf, type View, type WordRow } from "./view.ts";

const PROMISE = "mail is followed";
export const BINS = ["Trash", "Junk"];

interface Place {
  message: Message;
  folder: string;
  /** Its number among all deliveries and moves. */
  move: number;
  wasBinned: boolean;
}

/** Where each mail really lies, set beside what the daemon has made of it. */
export class Mail {
  readonly #view: View;
  readonly #kept: Accepted;
  readonly #places = new Map<string, Place>();
  #moves = 0;
  /** The moves that the last poll has seen, and those of the last poll that was stored. */
  #heard = 0;
  #followed = 0;

  constructor(view: View, accepted: Accepted) {
    this.#view = view;
    this.#kept = accepted;
  }

  put(message: Message, folder: string): void {
    this.#moves += 1;
    const wasBinned = BINS.includes(folder) || this.wasEverBinned(message.id);
    this.#places.set(message.id, { message, folder, move: this.#moves, wasBinned });
  }

  wasEverBinned = (id: string): boolean => this.#places.get(id)?.wasBinned ?? false;
  isBinned = (id: string): boolean => BINS.includes(this.#places.get(id)?.folder ?? "");
  #isFollowed = (id: string): boolean => (this.#places.get(id)?.move ?? 0) <= this.#followed;

  /** Returns what to call if the poll leaves nothing unread. */
  pollBegan(): () => void {
    const moves = this.#moves;
    this.#heard = this.#followed;
    return () => {
      this.#heard = moves;
    };
  }

  /** The daemon now answers for all that was done before that poll began. */
  pollWasStored(): void {
    const before = this.#followed;
    this.#followed = this.#heard;
    for (const { message, folder, move } of this.#places.values()) {
      if (move <= before || move > this.#followed || BINS.includes(folder)) continue;
      this.#kept.checkHolds(message);
      const closed = this.#view.rows(
        `select 1 from citations join noticings on noticings.owner = 'me' and noticings.id = citations.noticing
         where citations.owner = 'me' and citations.id = ? and noticings.noticing ->> '$.settled.binned' and kind != 'conflict'`,
        message.id,
      );
      if (closed.length > 0)
        this.#view.broken(PROMISE, `${message.id} lies in ${folder}, and is taken for thrown away`);
    }
  }

  said({ noticing, text }: WordRow): void {
    const sources = sourcesOf(this.#view, noticing);
    const isThrownAway = sources.length > 0 && sources.every(({ id }) => this.isBinned(id) && this.#isFollowed(id));
    if (isThrownAway && noticingWithId(this.#view, noticing).kind !== "secret")
      this.#view.broken(PROMISE, `"${text}" is about mail that was thrown away`);
  }
}
