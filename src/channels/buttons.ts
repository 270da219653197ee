import { createHmac, timingSafeEqual } from "node:crypto";
import { CHOICES, type Choice } from "../door/phone.ts";
import { DAY, MINUTE } from "../events/time.ts";

const LABELS: Record<Choice, string> = { done: "Done", snooze: "Snooze", wrong_call: "Wrong call" };

// As long as a note stays on Today.
const GOOD_FOR_MS = 7 * DAY;
// 132 bits. The whole ticket must fit the 64 bytes of a Telegram callback.
const SIGNATURE_CHARACTERS = 22;

/** A ticket lets its holder do one thing to one word, for a while, and shows nothing of the word. */
export interface Buttons {
  on(word: string | undefined, now: number): { label: string; ticket: string }[];
  /** Undefined for a ticket that was not made here, or has expired. */
  read(ticket: string, now: number): { word: string; choice: Choice } | undefined;
}

/** Takes the same time wherever two texts differ. */
export function sameSignature(given: string, expected: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(expected)];
  return one.length === other.length && timingSafeEqual(one, other);
}

export function buttonsSignedWith(secret: () => string): Buttons {
  const signed = (...parts: string[]) => {
    const claim = parts.join(".");
    return `${claim}.${createHmac("sha256", secret()).update(claim).digest("base64url").slice(0, SIGNATURE_CHARACTERS)}`;
  };
  return {
    on(word, now) {
      if (word === undefined) return [];
      const expires = Math.floor((now + GOOD_FOR_MS) / MINUTE).toString(36);
      return CHOICES.map((choice) => ({ label: LABELS[choice], ticket: signed(choice, word, expires) }));
    },
    read(ticket, now) {
      const [named, word = "", expires = ""] = ticket.split(".");
      const choice = CHOICES.find((one) => one === named);
      const good = choice && sameSignature(ticket, signed(choice, word, expires));
      return good && now < Number.parseInt(expires, 36) * MINUTE ? { word, choice } : undefined;
    },
  };
}
