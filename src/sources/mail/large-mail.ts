import type { ImapFlow, MessageStructureObject as Part } from "imapflow";
import { LIMITS } from "../../events/limits.ts";
import { isCalendar, isMail, isPdf, isSealed } from "../../readers/mail/attachments.ts";

const MIB = 1024 * 1024;
/** Up to this, a mail is fetched whole. It is also the most of one part of text. */
export const WHOLE_MAIL_BYTES = 2 * MIB;
/** Providers allow 25 MB of attachments, which is 34 MiB on the wire. */
const MOST_OF_A_MAIL_BYTES = 40 * MIB;
const MOST_PARTS = 3 * LIMITS.attachments;

const childrenOf = (part: Part): Part[] => (part.type.startsWith("multipart/") ? (part.childNodes ?? []) : []);
const partsIn = (part: Part): Part[] => [part, ...childrenOf(part).flatMap(partsIn)];

/** How much of a part's body is worth fetching. */
function wantedOf({ type, size = 0, parameters, disposition, dispositionParameters }: Part): number {
  const named = { mimeType: type, filename: dispositionParameters?.filename ?? parameters?.name ?? null };
  const isText = isCalendar(named) || (/^text\/(?:plain|html)$/.test(type) && disposition !== "attachment");
  if (isText) return Math.min(size, WHOLE_MAIL_BYTES);
  return isPdf(named) || isSealed(named) || isMail(named) ? size : 0;
}

/** A large mail, put together again without the bodies that nothing reads, such as photos. Their names stay. */
export async function readableOf(client: ImapFlow, uid: number): Promise<Buffer | undefined> {
  const [outline] = await client.fetchAll(`${uid}`, { bodyStructure: true, headers: true }, { uid: true });
  if (!outline?.bodyStructure || !outline.headers) return undefined;
  const root = outline.bodyStructure;
  const parts = new Set(partsIn(root).slice(0, MOST_PARTS));
  const bodyKey = (part: Part) => (part === root ? "text" : `${part.part}`);
  let room = MOST_OF_A_MAIL_BYTES;
  const bodyParts = [...parts].flatMap((part) => {
    const header = part === root ? [] : [`${part.part}.mime`];
    const maxLength = childrenOf(part).length > 0 ? 0 : wantedOf(part);
    if (maxLength === 0 || maxLength > room) return header;
    room -= maxLength;
    // Some servers only estimate a size.
    return [...header, maxLength === part.size ? bodyKey(part) : { key: bodyKey(part), maxLength }];
  });
  const [fetched] = bodyParts.length > 0 ? await client.fetchAll(`${uid}`, { bodyParts }, { uid: true }) : [];
  const got = (key: string) => fetched?.bodyParts?.get(key) ?? Buffer.alloc(0);

  function bodyOf(part: Part): Buffer[] {
    const children = childrenOf(part).filter((child) => parts.has(child));
    if (children.length === 0) return [got(bodyKey(part))];
    const edge = (end: string) => Buffer.from(`\r\n--${part.parameters?.boundary}${end}\r\n`);
    return [...children.flatMap((child) => [edge(""), got(`${child.part}.mime`), ...bodyOf(child)]), edge("--")];
  }
  return Buffer.concat([outline.headers, ...bodyOf(root)]);
}
