import { dirname, resolve } from "node:path";
import { UsageError } from "../../events/errors.ts";
import { LIMITS } from "../../events/limits.ts";
import type { InputFile } from "../input.ts";
import type { ReadOptions, ReadResult } from "../result.ts";
import { folderRole, isFlaggedOut } from "./folders.ts";
import { readMail, tooLarge } from "./mail.ts";
import { EMLX_COUNT } from "./shapes.ts";

/** The mail alone: an editor may put blanks before it, and Apple Mail puts a count before it and a plist after. */
function unwrapped(file: Buffer): Buffer {
  const head = file.toString("utf8", 0, 1024);
  const count = EMLX_COUNT.exec(head);
  if (count) return file.subarray(count[0].length, count[0].length + Number(count[1]));
  return file.subarray(Buffer.byteLength(head) - Buffer.byteLength(head.trimStart()));
}

/** One mail in a file of its own: an .eml, an .emlx, or a Maildir's entry. */
export async function* readMailFile({ name, chunks }: InputFile, { zone }: ReadOptions): AsyncGenerator<ReadResult> {
  const role = folderRole(dirname(resolve(name)).replace(/[\\/](?:cur|new)$/, ""));
  if (role === "left out" || isFlaggedOut(name)) return;
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > LIMITS.mailBytes) return yield tooLarge(name);
    parts.push(chunk);
  }
  if (!parts[0]?.includes("\n") && parts[0]?.includes("\r")) {
    throw new UsageError(`${name} ends its lines with CR alone. Save it again with LF or CRLF.`);
  }
  yield* await readMail(unwrapped(Buffer.concat(parts)), { place: name, zone, sent: role === "sent" });
}
