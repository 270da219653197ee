import type { Attempt } from "../../door/phone.ts";

export type FallbackStatus = Exclude<Attempt["status"], "not-sent">;

/** How each late dose's push went while the store could not be written. It needs no room on the disk, and never throws. */
export interface FallbackLog {
  read(subject: string): FallbackStatus | undefined;
  write(subject: string, status: FallbackStatus | undefined): void;
}
