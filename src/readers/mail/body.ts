import type { Email } from "postal-mime";
import { LIMITS } from "../../events/limits.ts";
import type { Markup } from "../markup/things.ts";
import { squeezed } from "./blanks.ts";
import { readHtml } from "./html.ts";

/** Enough to fill the text limit several times over. The rest of a huge body would only cost time. */
const LONGEST_PLAIN = 4 * LIMITS.textBytes;
const LONGEST_HTML = 16 * LIMITS.textBytes;

const MAY_HIDE = /display\s?:\s?none|hidden|opacity\s?:\s?0|font-size\s?:\s?[01](?![\d.])|transparent/i;
const MAY_ADD = /<(?:table|dl)\b|ld\+json|itemtype/i;
const LONGEST_STUB = 600;
const IS_HTML = /^\s*<(?:!doctype|html)\b/i;

/** Senders and the mail parser both make plain text from HTML without minding what was hidden. */
function repeatsHidden(plain: string, hidden: string[]): boolean {
  const pieces = hidden.map(squeezed).filter((piece) => /\p{L}{3}/u.test(piece));
  if (pieces.length === 0) return false;
  const words = squeezed(plain);
  return pieces.length > 50 || pieces.some((piece) => words.includes(piece.slice(0, 60)));
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** It lacks most of the page's words, like "Open this mail in a browser" in any language. */
function isStub(plain: string, page: string): boolean {
  const said = new Set(wordsIn(plain));
  const shown = wordsIn(page.slice(0, 4 * LONGEST_STUB));
  return shown.filter((word) => !said.has(word)).length > shown.length / 2;
}

/** What a reader sees, and the mail's schema.org markup. The plain part is preferred while it is honest and whole. */
export function bodyOf(mail: Pick<Email, "text" | "html">): { seen: string; markup?: Markup } {
  const given = mail.text?.slice(0, LONGEST_PLAIN) ?? "";
  const plain = IS_HTML.test(given) ? "" : given;
  const html = mail.html?.slice(0, LONGEST_HTML) ?? (plain ? "" : given);
  if (!html) return { seen: plain };
  const isShort = plain.length < 10 * LONGEST_STUB && plain.replace(/https?:\S+/g, "").length < LONGEST_STUB;
  if (!isShort && !MAY_ADD.test(html) && !MAY_HIDE.test(html)) return { seen: plain };
  const page = readHtml(html);
  const usesPage = page.hasLabels || (isShort && isStub(plain, page.text)) || repeatsHidden(plain, page.hidden);
  return { seen: usesPage ? page.text : plain, markup: page.markup };
}
