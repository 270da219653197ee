import PostalMime, { type Email } from "postal-mime";
import { bytesOf, isSealed, isWinmail } from "./attachments.ts";

/** A mail with what its signature wrapped laid open. `unread` says why its body could not be had. */
export type ParsedMail = Email & { unread?: string };

/** Mail may be signed, encrypted and signed again. */
const MOST_WRAPPINGS = 3;
const PGP_TEXT = /^\s*-----BEGIN PGP MESSAGE-----/;

const unreadable = (mail: Email, unread: string): ParsedMail => ({
  ...mail,
  text: "",
  html: "",
  attachments: [],
  unread,
});

/** Undefined when it cannot be parsed. An attached mail is someone else's words, so it stays an attachment. */
export async function parseMail(raw: Uint8Array, wrappings = 0): Promise<ParsedMail | undefined> {
  const mail = await PostalMime.parse(raw, { forceRfc822Attachments: true }).catch(() => undefined);
  if (!mail) return undefined;
  const { attachments, text = "", html = "" } = mail;
  if (attachments.some(({ mimeType }) => mimeType === "application/pgp-encrypted") || PGP_TEXT.test(text))
    return unreadable(mail, "it is encrypted with PGP");
  if (attachments.some(({ filename }) => /\.rpmsg$/i.test(filename ?? "")))
    return unreadable(mail, "it is encrypted by Microsoft 365");
  if (attachments.length === 0 || text.trim()) return mail;
  if (attachments.some(isWinmail) && !/[\p{L}\p{N}]/u.test(html.slice(0, 10_000).replace(/<[^<>]*>|&\w+;/g, "")))
    return { ...mail, unread: "its text is inside winmail.dat, which only Outlook opens" };
  const sealed = html ? undefined : attachments.find(isSealed);
  if (!sealed) return mail;
  const content = (await import("./signed.ts")).signedContent(bytesOf(sealed));
  if (content === "encrypted") return unreadable(mail, "it is encrypted with S/MIME");
  const inner = content && wrappings < MOST_WRAPPINGS ? await parseMail(content, wrappings + 1) : undefined;
  if (!inner) return unreadable(mail, "its S/MIME wrapping is damaged");
  return { ...mail, text: inner.text, html: inner.html, attachments: inner.attachments, unread: inner.unread };
}
