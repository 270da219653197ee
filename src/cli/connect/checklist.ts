import type { DriveTable } from "../../drives/table.ts";

const NOT_AN_ITEM = /^(#|```|~~~|[-*_=]{3,}$|$)/;
// Insula's prompt has its own word on silence.
const ONLY_ABOUT_SILENCE = /^if nothing\b[^.]*\b(HEARTBEAT_OK|NO_REPLY)\W*$/i;
const MARKER = /^(?:[-*+]|\d+[.)])(?:\s+|$)(?:\[[ xX]?\]\s*)?/;
const ABOUT_PEOPLE = /\b(inbox|e?-?mail|message|mention|repl(y|ie)|dm|notification|unread|chat)(e?s)?\b/i;

/** The items of a Markdown checklist. A line that is indented under an item goes on with it. */
export function itemsIn(markdown: string): string[] {
  const items: string[] = [];
  for (const line of markdown.replace(/<!--.*?-->/gs, "").split(/\r\n?|\n/)) {
    const text = line.trim().replace(MARKER, "");
    if (NOT_AN_ITEM.test(line.trim()) || !text || ONLY_ABOUT_SILENCE.test(text)) continue;
    if (/^\s/.test(line) && !MARKER.test(line.trim()) && items.length > 0) items.push(`${items.pop()} ${text}`);
    else items.push(text);
  }
  return [...new Set(items)];
}

/**
 * Which drive takes each item that none has yet. Only social and stale are used: the drives for trouble and upkeep
 * never wake a calm agent, so an item given to them might never be looked at.
 */
export function placeItems(items: string[], drives: DriveTable): Map<string, string[]> {
  const held = new Set(Object.values(drives).flatMap(({ checklist }) => checklist));
  const placed = new Map<string, string[]>();
  for (const item of items.filter((one) => !held.has(one))) {
    const signal = (ABOUT_PEOPLE.test(item) ? ["social", "stale"] : ["stale", "social"]).find((one) => drives[one]);
    if (signal) placed.set(signal, [...(placed.get(signal) ?? []), item]);
  }
  return placed;
}

/** The owner's saved changes to the drives, with those items added. */
export function withItems(saved: unknown, placed: Map<string, string[]>): Record<string, unknown> {
  const changes: Record<string, { checklist?: string[] }> = { ...Object(saved) };
  for (const [signal, items] of placed) {
    const key = Object.keys(changes).find((one) => one.toLowerCase() === signal) ?? signal;
    changes[key] = { ...changes[key], checklist: [...(changes[key]?.checklist ?? []), ...items] };
  }
  return changes;
}
