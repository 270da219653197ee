import { createHmac } from "node:crypto";
import { type ChatTransport, OWN_THREAD } from "../door/chat.ts";
import type { Attempt, Phone } from "../door/phone.ts";
import type { Message } from "../events/event.ts";
import { SECOND } from "../events/time.ts";
import { pollForOutcome } from "../wire/follow.ts";
import { below, type Failure, jsonIn, tryHttp } from "../wire/http.ts";
import type { Io } from "../wire/io.ts";
import { sameSignature } from "./buttons.ts";
import { cutAtWord } from "./cut.ts";

export interface Twilio {
  url: string;
  sid: string;
  token: string;
  /** Insula's own number. */
  from: string;
  /** The owner's. */
  to: string;
}

const LIMIT_MS = 20 * SECOND;
const MOST_CHARACTERS = 1600;

/** By Twilio's error code. Its own messages quote the numbers. */
const MEANINGS: Record<number, string> = {
  20003: "Twilio refused the SID and token; copy both again from its console",
  20404: "Twilio knows no such account; check twilioSid",
  21211: "twilioTo is not a valid number",
  21408: "the account may not text that country; allow it under Geo permissions",
  21606: "twilioFrom is not a number of this account that can send texts",
  21608: "a trial account texts only the numbers verified in its console",
  21610: "you replied STOP; text START to Insula's number",
  21614: "twilioTo is not a mobile number",
  30003: "your phone is off or out of reach",
  30004: "your phone or its carrier blocks Insula's number",
  30005: "the carrier knows no such number; check twilioTo",
  30006: "twilioTo is a landline, or its carrier cannot be reached",
  30007: "the carrier filtered it as spam",
  30032: "US carriers block a toll-free number until it is verified; do that in Twilio's console, or use ntfy",
  30034:
    "US carriers block a number that is not registered for A2P 10DLC; register it in Twilio's console, or use ntfy",
};

const meaningOf = (code: number) => MEANINGS[code] ?? `Twilio's error ${code}`;

/** Canada and the Caribbean share the +1, so this cannot be sure. */
export const registrationWarning = ({ to }: Pick<Twilio, "to">): string | undefined =>
  to.startsWith("+1")
    ? "If your number is in the US, carriers block Twilio's texts until its number is registered: for A2P 10DLC or, " +
      "if toll-free, by verification. That costs a fee and can take weeks. ntfy needs none."
    : undefined;

type Answer = Failure | { status: "sent"; told: { sid: string; status?: string; error_code?: number | null } };

/** With a form it posts, and with none it reads. Every answer of Twilio's holds a `sid`. */
async function call({ url, sid, token }: Twilio, io: Io, path: string, form?: Record<string, string>): Promise<Answer> {
  const answer = await tryHttp(io, {
    url: below(url, `2010-04-01/Accounts/${sid}${path}.json`),
    headers: {
      authorization: `Basic ${Buffer.from(`${sid}:${token}`).toString("base64")}`,
      "content-type": "application/x-www-form-urlencoded",
    },
    body: form && String(new URLSearchParams(form)),
    limitMs: LIMIT_MS,
    signal: io.signal,
    readsComplaint: true,
  });
  if (answer.status === "sent") {
    const told = Object(jsonIn(answer.body));
    return told.sid ? { status: "sent", told } : { status: "unconfirmed", detail: "its answer was not Twilio's" };
  }
  const { code: _, complaint, ...failure } = answer;
  const { code } = Object(jsonIn(complaint));
  return Number.isInteger(code) ? { ...failure, detail: `${failure.detail}: ${meaningOf(code)}` } : failure;
}

/** Twilio's number texts the owner, and nobody else. Twilio queues a text that a carrier then blocks, so it is followed. */
async function textOwner(twilio: Twilio, io: Io, text: string): Promise<Attempt> {
  const form = { To: twilio.to, From: twilio.from, Body: cutAtWord(text, MOST_CHARACTERS) };
  const queued = await call(twilio, io, "/Messages", form);
  if (queued.status !== "sent") return queued;
  let last = queued.told;
  await pollForOutcome(io, async (signal) => {
    const answer = await call(twilio, { ...io, signal }, `/Messages/${encodeURIComponent(queued.told.sid)}`);
    if (answer.status === "sent") last = answer.told;
    return /^(?:delivered|read|undelivered|failed|canceled)$/.test(last.status ?? "") || undefined;
  });
  const { status = "", error_code: code } = last;
  // Some carriers give no receipt, so "sent" is the last that is heard.
  if (["sent", "delivered", "read"].includes(status)) return { status: "sent" };
  if (!["undelivered", "failed", "canceled"].includes(status))
    return { status: "unconfirmed", detail: "Twilio queued it, and no carrier has taken it yet" };
  return { status: "refused", detail: `it was not delivered${code ? `: ${meaningOf(code)}` : ""}` };
}

export const twilioPhone = (twilio: Twilio, io: Io): Phone => ({
  push: ({ text }) => textOwner(twilio, io, text),
});

export const twilioChats = (twilio: Twilio, io: Io): ChatTransport => ({
  reaches: ({ source, thread }) => source === "twilio" && thread === OWN_THREAD,
  isOwnersOwn: () => true,
  send: ({ text }) => textOwner(twilio, io, text),
});

/** Tries the login, and sends nothing. */
export const tryTwilio = (twilio: Twilio, io: Io): Promise<Attempt> => call(twilio, io, "");

/** `called` is the address as Twilio was given it. It signs that with or without the port. */
export function signedByTwilio(token: string, called: URL, form: URLSearchParams, signature: string): boolean {
  const sorted = new URLSearchParams(form);
  sorted.sort();
  const fields = [...sorted].flat().join("");
  const { protocol, hostname, port, pathname, search } = called;
  return [hostname, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`].some((host) =>
    sameSignature(
      signature,
      createHmac("sha1", token).update(`${protocol}//${host}${pathname}${search}${fields}`).digest("base64"),
    ),
  );
}

/** The text in a form whose signature was checked. A delivery receipt holds none. Only the owner's exact number is theirs. */
export function inboundText({ to: owner }: Twilio, form: URLSearchParams, now: number): Message[] {
  const [id, from, text] = ["MessageSid", "From", "Body"].map((field) => form.get(field));
  if (!id || !from || !text) return [];
  const fromOwner = from === owner;
  return [
    { type: "message", id, at: now, source: "twilio", thread: fromOwner ? OWN_THREAD : from, from, fromOwner, text },
  ];
}
