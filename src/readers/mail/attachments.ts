import type { Attachment as Part } from "postal-mime";
import type { Attachment } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";

type Named = Pick<Part, "mimeType" | "filename">;

// Many senders call every file application/octet-stream, so its name counts as well.
const kind = (type: RegExp, name: RegExp) => (part: Named) =>
  type.test(part.mimeType) || name.test(part.filename ?? "");
export const isPdf = kind(/^application\/(?:x-)?pdf$/, /\.pdf$/i);
export const isCalendar = kind(/^(?:text\/calendar|application\/ics)$/, /\.ics$/i);
export const isMail = kind(/^message\/rfc822$/, /\.eml$/i);
export const isSealed = kind(/^application\/(?:x-)?pkcs7-mime$/, /^smime\.p7m$/i);
export const isWinmail = kind(/^application\/(?:vnd\.)?ms-tnef$/, /^winmail\.dat$/i);
const isPlumbing = kind(/^application\/(?:(?:x-)?pkcs7-signature|pgp-(?:signature|encrypted))$/, /^smime\.p7s$/i);

export const bytesOf = ({ content }: Part): Uint8Array =>
  typeof content === "string"
    ? Buffer.from(content)
    : content instanceof Uint8Array
      ? content
      : new Uint8Array(content);

/** A signature, a logo and an invitation's bare part are nothing that the sender attached. */
const isAttached = (part: Part): boolean =>
  isPdf(part) || (!!part.filename && !isPlumbing(part) && !(part.related && part.mimeType.startsWith("image/")));

async function contentOf(part: Part, pdfsBefore: number): Promise<Omit<Attachment, "name">> {
  if (isWinmail(part)) return { unread: "it is in Outlook's own format" };
  if (!isPdf(part)) return {};
  if (pdfsBefore >= LIMITS.pdf.inAMail) return { unread: `only a mail's first ${LIMITS.pdf.inAMail} PDFs are read` };
  const bytes = bytesOf(part);
  if (bytes.length === 0) return { unread: "it is empty, or too large to fetch" };
  return (await import("../pdf/pdf.ts")).readPdf(bytes);
}

/** Each attachment's name, and for a PDF its text. */
export async function attachmentsIn(parts: Part[]): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  let pdfs = 0;
  for (const part of parts.filter(isAttached).slice(0, LIMITS.attachments)) {
    attachments.push({ name: part.filename?.slice(0, 255) || "PDF", ...(await contentOf(part, pdfs)) });
    if (isPdf(part)) pdfs += 1;
  }
  return attachments;
}
