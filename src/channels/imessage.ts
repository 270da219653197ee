import type { ChatTransport } from "../door/chat.ts";
import type { Attempt, Phone } from "../door/phone.ts";
import { SECOND } from "../events/time.ts";
import { runProgram } from "../wire/program.ts";
import type { Reach } from "../wire/reach.ts";
import { cutAtWord } from "./cut.ts";

// The first send waits while macOS asks whether Insula may use Messages.
const LIMIT_MS = 50 * SECOND;
const MOST_CHARACTERS = 4000;

/**
 * The script never changes: whom to write to, and what, are its arguments. A group's thread is the last part of its
 * chat's id, whose first part depends on the service and the release of macOS.
 */
const SCRIPT = `on run {howTo, whom, theText}
  tell application "Messages"
    if howTo is "group" then
      send theText to (first chat whose id ends with (";+;" & whom))
    else
      send theText to participant whom of (first account whose service type is iMessage and enabled is true)
    end if
  end tell
end run`;

const NOT_THERE = "Messages is not signed in to iMessage, or has no such chat";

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

async function sendImessage({ env, signal }: Reach, thread: string, text: string): Promise<Attempt> {
  // The first argument is ours and starts with no dash, so osascript reads none of the rest as an option.
  const given = [isPerson(thread) ? "person" : "group", thread, cutAtWord(text.replaceAll("\0", ""), MOST_CHARACTERS)];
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

// What Insula sends goes out as the owner, and comes back as their line. The mark tells everyone, Insula too, whose it is.
const MARK = "Insula: ";

export const imessagePhone = (self: string, reach: Reach): Phone => ({
  push: ({ text }) => sendImessage(reach, self, MARK + text),
});

/** Without `self`, no chat is the owner's own. */
export const imessageChats = (self: string | undefined, reach: Reach): ChatTransport => ({
  reaches: ({ source }) => source === "imessage",
  isOwnersOwn: ({ thread }) => self !== undefined && thread.toLowerCase() === self.toLowerCase(),
  sentIt: ({ text }) => text.startsWith(MARK),
  send: ({ thread, text }) => sendImessage(reach, thread, MARK + text),
});
