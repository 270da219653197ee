import type { Attempt } from "../../door/phone.ts";

export type Slated = Exclude<Attempt["status"], "not-sent">;

/** How each late dose's push went while the store could not be written. It needs no room on the disk, and never throws. */
export interface Slate {
  read(subject: string): Slated | undefined;
  write(subject: string, status: Slated | undefined): void;
}
