import { createHmac } from "node:crypto";
import { type ChatTransport, OWN_THREAD } from "../door/chat.ts";
import type { Attempt, Phone } from "../door/phone.ts";
import type { Message } from "../events/event.ts";
import { SECOND } from "../events/time.ts";
import { below, jsonIn, tryHttp } from "../wire/http.ts";
import type { Reach } from "../wire/reach.ts";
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
};

/** With a form it posts, and with none it reads. Every answer of Twilio's holds a `sid`. */
async function call(
  { url, sid, token }: Twilio,
  reach: Reach,
  path: string,
  form?: Record<string, string>,
): Promise<Attempt> {
  const answer = await tryHttp(reach, {
    url: below(url, `2010-04-01/Accounts/${sid}${path}.json`),
    headers: {
      authorization: `Basic ${Buffer.from(`${sid}:${token}`).toString("base64")}`,
      "content-type": "application/x-www-form-urlencoded",
    },
    body: form && String(new URLSearchParams(form)),
    limitMs: LIMIT_MS,
    signal: reach.signal,
    readsComplaint: true,
  });
  if (answer.status === "sent")
    return Object(jsonIn(answer.body)).sid
      ? { status: "sent" }
      : { status: "unconfirmed", detail: "its answer was not Twilio's" };
  const { code: _, complaint, ...failure } = answer;
  const { code } = Object(jsonIn(complaint));
  return Number.isInteger(code)
    ? { ...failure, detail: `${failure.detail}: ${MEANINGS[code] ?? `Twilio's error ${code}`}` }
    : failure;
}

/** Twilio's number texts the owner, and nobody else. */
const textOwner = (twilio: Twilio, reach: Reach, text: string): Promise<Attempt> =>
  call(twilio, reach, "/Messages", { To: twilio.to, From: twilio.from, Body: cutAtWord(text, MOST_CHARACTERS) });

export const twilioPhone = (twilio: Twilio, reach: Reach): Phone => ({
  push: ({ text }) => textOwner(twilio, reach, text),
});

export const twilioChats = (twilio: Twilio, reach: Reach): ChatTransport => ({
  reaches: ({ source, thread }) => source === "twilio" && thread === OWN_THREAD,
  isOwnersOwn: () => true,
  send: ({ text }) => textOwner(twilio, reach, text),
});

/** Tries the login, and sends nothing. */
export const tryTwilio = (twilio: Twilio, reach: Reach): Promise<Attempt> => call(twilio, reach, "");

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
