import { type ChatTransport, OWN_MARK } from "../door/chat.ts";
import type { Attempt, Phone } from "../door/phone.ts";
import { isViaBeeper } from "../events/source-names.ts";
import { SECOND } from "../events/time.ts";
import { pollForOutcome } from "../wire/follow.ts";
import type { Io } from "../wire/io.ts";
import { runProgram } from "../wire/program.ts";
import { cutAtWord } from "./cut.ts";

// The first send waits while macOS asks whether Insula may use Messages.
const LIMIT_MS = 50 * SECOND;
const MOST_CHARACTERS = 4000;

/**
 * The script never changes: whom to write to, and what, are its arguments. A group's thread is the last part of its
 * chat's id, whose first part depends on the service and the release of macOS. RCS goes by the SMS account too, through
 * the owner's iPhone.
 */
const SCRIPT = `on run {howTo, whom, theText}
  tell application "Messages"
    if howTo is "group" then
      send theText to (first chat whose id ends with (";+;" & whom))
    else if howTo is "sms" then
      send theText to participant whom of (first account whose service type is SMS and enabled is true)
    else
      send theText to participant whom of (first account whose service type is iMessage and enabled is true)
    end if
  end tell
end run`;

const NOT_THERE = "Messages is not signed in to that chat's service, or has no such chat";

/** AppleScript's errors that mean that nothing was sent. Any other may have come after the send. */
const ERRORS: Record<string, Attempt> = {
  "-600": { status: "not-sent", detail: "Messages is not running" },
  "-1719": { status: "refused", detail: NOT_THERE },
  "-1728": { status: "refused", detail: NOT_THERE },
  "-1743": {
    status: "refused",
    detail: "macOS does not let Insula use Messages; allow it in System Settings, Privacy & Security, Automation",
  },
};

const isPerson = (thread: string) => /@|^\+?\d+$/.test(thread);

/** Messages' own file. Each call rejects when it cannot be read. */
export interface ChatDb {
  before(thread: string): Promise<{ service?: string; row: number }>;
  /** Undefined while the line is on its way. An `error` of 0 means that it left. */
  after(thread: string, text: string, row: number): Promise<{ error: number } | undefined>;
}

/** `sent` means only that Messages took it. */
async function handOver({ env, signal }: Io, given: string[]): Promise<Attempt> {
  // The first argument is ours and starts with no dash, so osascript reads none of the rest as an option.
  const ran = await runProgram({
    command: ["osascript", "-e", SCRIPT, "--", ...given],
    env,
    limitMs: LIMIT_MS,
    signal,
  });
  if (ran.status === "sent") return { status: "sent" };
  if (ran.status === "not-sent")
    return { status: "not-sent", detail: `osascript, which only a Mac has: ${ran.detail}` };
  const number = /\((-\d+)\)\s*$/.exec(ran.complaint ?? "")?.[1];
  return (
    ERRORS[number ?? ""] ?? { status: "unconfirmed", detail: number ? `AppleScript's error ${number}` : ran.detail }
  );
}

interface Messages {
  self?: string;
  chatDb?: ChatDb;
}

const isSelf = ({ self }: Messages, thread: string) => thread.toLowerCase() === self?.toLowerCase();

async function send(messages: Messages, io: Io, thread: string, words: string): Promise<Attempt> {
  const { chatDb } = messages;
  const text = cutAtWord(OWN_MARK + words.replaceAll("\0", ""), MOST_CHARACTERS);
  const before = await chatDb?.before(thread).catch(() => undefined);
  const byText = !isSelf(messages, thread) && /sms|rcs/i.test(before?.service ?? "");
  const handed = await handOver(io, [isPerson(thread) ? (byText ? "sms" : "person") : "group", thread, text]);
  if (handed.status !== "sent") return handed;
  // The owner's own chat is surely iMessage, and needs no Full Disk Access to be of use.
  if (!chatDb || !before)
    return isSelf(messages, thread)
      ? handed
      : { status: "unconfirmed", detail: "Messages took it, and only chat.db shows whether it left: set imessage" };
  // Messages takes a line that it cannot send, and marks it as failed a little later.
  const fate = await pollForOutcome(io, () => chatDb.after(thread, text, before.row));
  if (!fate) return { status: "unconfirmed", detail: "Messages took it, and has not yet sent it" };
  if (fate.error === 0) return handed;
  const remedy = byText ? "turn on Text Message Forwarding on your iPhone" : "look in that chat";
  return { status: "refused", detail: `Messages could not send it, error ${fate.error}: ${remedy}` };
}

export const imessagePhone = (self: string, io: Io, chatDb?: ChatDb): Phone => ({
  push: ({ text }) => send({ self, chatDb }, io, self, text),
});

/** Without `self`, no chat is the owner's own. */
export const imessageChats = (self: string | undefined, io: Io, chatDb?: ChatDb): ChatTransport => ({
  reaches: (chat) => chat.source === "imessage" && !isViaBeeper(chat),
  isOwnersOwn: ({ thread }) => isSelf({ self }, thread),
  sentIt: ({ text }) => text.startsWith(OWN_MARK),
  send: ({ thread, text }) => send({ self, chatDb }, io, thread, text),
});
