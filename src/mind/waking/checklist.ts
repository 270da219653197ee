import { checklistInWords, withoutComments } from "../../drives/owner/checklist.ts";
import type { DriveTable } from "../../drives/table.ts";
import { cursorOf } from "../../store/heard/listeners.ts";
import type { StateContext } from "../moment.ts";
import { checklistListener } from "../sense.ts";

/** The end of a wake's prompt, or nothing. */
export async function checklistFor(moment: StateContext, signals: string[], drives: DriveTable): Promise<string> {
  const listener = checklistListener(moment);
  const cursor = listener && (await cursorOf(moment.store, listener));
  const text = typeof cursor === "string" ? withoutComments(cursor) : "";
  const hasOnlyHeadings = text.split("\n").every((line) => /^\s*(#+( .*)?|[-*+]( \[ ?\])?|```\w*)?\s*$/.test(line));
  return hasOnlyHeadings ? "" : `\n\n${checklistInWords(text, signals, drives)}`;
}
