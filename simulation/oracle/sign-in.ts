import { DAY } from "./calendar.ts";
import type { View, WordRow } from "./view.ts";

const PROMISE = "a sign-in lasts";
const BLAMES_THE_LOGIN = /sign in again|refused (?:your sign-in|the user name)/;

/** A sign-in is the daemon's to keep alive. The owner hears of it when it has been withdrawn, and only then. */
export class SignIn {
  readonly #view: View;
  #withdrawnAt: number | undefined;
  #toldAt = Number.NEGATIVE_INFINITY;
  #isRefusedInThisPoll = false;

  constructor(view: View) {
    this.#view = view;
  }

  withdrawn(): void {
    this.#withdrawnAt = this.#view.now();
  }

  pollBegan(): void {
    this.#isRefusedInThisPoll = false;
  }

  refused(why: "withdrawn" | "expired"): void {
    this.#isRefusedInThisPoll = true;
    if (why === "expired")
      this.#view.broken(PROMISE, "a refresh token was left to expire, though it had been replaced");
  }

  said({ origin, text, at }: WordRow): void {
    if (origin !== "health" || !BLAMES_THE_LOGIN.test(text)) return;
    this.#toldAt = at;
    if (!this.#isRefusedInThisPoll) this.#view.broken(PROMISE, `"${text}" was said of a sign-in that is good`);
  }

  /** A note of the day before may stand for it. */
  failureWasStored(): void {
    if (this.#isRefusedInThisPoll && this.#toldAt < (this.#withdrawnAt ?? 0) - DAY)
      this.#view.broken(PROMISE, "the sign-in was withdrawn, and the owner was not told to sign in again");
  }
}
