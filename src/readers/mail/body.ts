import type { Email } from "postal-mime";
import { LIMITS } from "../../events/limits.ts";
import { squeezed } from "./blanks.ts";
import { readHtml } from "./html.ts";
import { ownWords } from "./own-words.ts";
import { hasReplyPrefix } from "./thread.ts";

/** Enough to fill the text limit several times over. The rest of a huge body would only cost time. */
const LONGEST_PLAIN = 4 * LIMITS.textBytes;
const LONGEST_HTML = 16 * LIMITS.textBytes;

const MAY_HIDE = /display\s?:\s?none|hidden|opacity\s?:\s?0|font-size\s?:\s?[01](?![\d.])|transparent/i;
const POINTS_TO_HTML = /\bhtml\b|in (?:your|a) (?:web )?browser/i;
const IS_HTML = /^\s*<(?:!doctype|html)\b/i;

/** Senders and the mail parser both make plain text from HTML without minding what was hidden. */
function repeatsHidden(plain: string, hidden: string[]): boolean {
  const pieces = hidden.map(squeezed).filter((piece) => /\p{L}{3}/u.test(piece));
  if (pieces.length === 0) return false;
  const words = squeezed(plain);
  return pieces.length > 50 || pieces.some((piece) => words.includes(piece.slice(0, 60)));
}

/** The sender's own words, and the mail's schema.org markup. The plain part is preferred while it is honest. */
export function bodyOf(mail: Email): { text: string; markup: unknown[] } {
  const plain = mail.text?.slice(0, LONGEST_PLAIN) ?? "";
  const html = mail.html?.slice(0, LONGEST_HTML) ?? (IS_HTML.test(plain) ? plain : "");
  const isFirstMail = !mail.inReplyTo && !hasReplyPrefix(mail.subject ?? "");
  const isStandIn = !plain.trim() || IS_HTML.test(plain) || (plain.length < 200 && POINTS_TO_HTML.test(plain));
  if (!html || !(isStandIn || html.includes("FlightReservation") || MAY_HIDE.test(html))) {
    return { text: ownWords(plain, isFirstMail), markup: [] };
  }
  const page = readHtml(html);
  const seen = isStandIn || repeatsHidden(plain, page.hidden) ? page.text : plain;
  return { text: ownWords(seen, isFirstMail), markup: page.markup };
}
