import type { CalendarEntry, Message } from "../events/event.ts";
import type { Owner } from "../events/people.ts";
import { stableId } from "../events/stable-id.ts";
import type { Fact } from "./facts.ts";
import type { Noticing } from "./noticing.ts";

export interface Acquaintance {
  heard: number;
  written: number;
}

export interface Findings {
  facts: Fact[];
  noticings: Noticing[];
  remark: string;
}

interface Life {
  owner: Owner;
  zone: string;
}

export const readMessage = (message: Message & { secrets?: string[] }, _known: Acquaintance, _life: Life) => ({
  message,
  calendarSpans: [] as { since: number; until: number }[],
});

export function noticeMessage(
  { message }: ReturnType<typeof readMessage>,
  _open: Fact[],
  _calendar: CalendarEntry[],
  _life: Life,
): Findings {
  const { source, thread, id, at, from, secrets, fromOwner } = message;
  if (!fromOwner || !secrets) return { facts: [], noticings: [], remark: "It holds no secret of yours." };
  const subject = stableId(source, id);
  const place = { source, thread, person: from, group: message.group ?? false };
  const noticing: Noticing = {
    id: subject,
    kind: "secret",
    subject,
    claim: `You sent a ${secrets[0]}.`,
    line: message.text,
    sources: [{ source, id }],
    place,
    arrivedAt: at,
    newestAt: at,
    closesAt: null,
    news: 0,
  };
  return { facts: [], noticings: [noticing], remark: "You sent a secret." };
}

export const noticeEntry = (_entry: CalendarEntry, _open: Fact[], _life: Life): Findings => ({
  facts: [],
  noticings: [],
  remark: "",
});
