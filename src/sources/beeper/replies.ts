import { APIConnectionError, APIError } from "@beeper/desktop-api";
import { type ChatTransport, OWN_MARK } from "../../door/chat.ts";
import type { Attempt } from "../../door/phone.ts";
import { describe } from "../../events/errors.ts";
import { isViaBeeper, VIA_BEEPER } from "../../events/source-names.ts";
import { pollForOutcome } from "../../wire/follow.ts";
import { neverConnected } from "../../wire/http.ts";
import type { Io } from "../../wire/io.ts";
import { SourceFault } from "../source.ts";
import { type Beeper, beeperFaultOf, clientOf } from "./client.ts";
import { messageIdOf } from "./messages.ts";

const FATES: Record<string, Attempt> = {
  SUCCESS: { status: "sent" },
  FAIL_PERMANENT: { status: "refused", detail: "Beeper could not send it: look in that chat" },
  FAIL_RETRIABLE: { status: "unconfirmed", detail: "Beeper could not send it yet: look in that chat" },
};

function failureOf(error: unknown, beeper: Beeper, now: number): Attempt {
  const fault = beeperFaultOf(error, beeper, now);
  const detail = fault instanceof SourceFault ? describe(fault) : "Beeper's answer broke off";
  if (error instanceof APIConnectionError)
    return { status: neverConnected(Object(error.cause).cause) ? "not-sent" : "unconfirmed", detail };
  const status: number = (error instanceof APIError && error.status) || 500;
  if (status === 429) return { status: "not-sent", detail, retryAfterMs: (fault as SourceFault).how.retryAfterMs };
  if (status === 401 || status === 403) return { status: "refused", detail };
  return status < 500
    ? { status: "refused", detail: `Beeper turned it down, HTTP ${status}` }
    : { status: "unconfirmed", detail };
}

/** Writes in Beeper's chats, as the owner. A reply is `sent` once the chat's network has taken it. */
export function beeperChats(beeper: Beeper, io: Io): ChatTransport {
  const client = clientOf(beeper, io);
  return {
    reaches: isViaBeeper,
    sentIt: ({ text }) => text.startsWith(OWN_MARK),
    async send({ thread, text, replyTo }) {
      const chatID = thread.slice(VIA_BEEPER.length);
      const start = messageIdOf(chatID, "");
      const body = {
        text: OWN_MARK + text,
        replyToMessageID: replyTo?.startsWith(start) ? replyTo.slice(start.length) : undefined,
      };
      let pending: string;
      try {
        pending = (await client.messages.send(chatID, body)).pendingMessageID;
      } catch (error) {
        return failureOf(error, beeper, io.clock());
      }
      const fate = await pollForOutcome(io, async (signal) => {
        const { id, sendStatus } = await client.messages.retrieve(pending, { chatID }, { signal });
        // Not every network reports. The message then has an id of its own once it has left.
        return FATES[sendStatus?.status ?? (id && id !== pending ? "SUCCESS" : "PENDING")];
      });
      return fate ?? { status: "unconfirmed", detail: "Beeper took it, and has not yet sent it" };
    },
  };
}
