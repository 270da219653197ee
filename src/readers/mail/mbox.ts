import { LIMITS } from "../../events/limits.ts";
import type { InputFile } from "../input.ts";
import type { ReadOptions, ReadResult } from "../result.ts";
import { folderRole } from "./folders.ts";
import { readMail, tooLarge } from "./mail.ts";
import { ENVELOPE_BYTES, looksLikeMbox } from "./shapes.ts";

const NEWLINE = 0x0a;
const SEPARATOR = Buffer.from("\nFrom ");

/** Where each mail after the first begins in `bytes`, among the separators that start before `end`. */
function* mailStarts(bytes: Buffer, end: number): Generator<number> {
  for (let at = bytes.indexOf(SEPARATOR); at !== -1 && at < end; at = bytes.indexOf(SEPARATOR, at + 1)) {
    if (looksLikeMbox(bytes.toString("latin1", at + 1, at + 1 + ENVELOPE_BYTES))) yield at + 1;
  }
}

/** The file in pieces, with "next" between two mails. A chunk's tail waits until a separator in it can be judged. */
async function* pieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer | "next"> {
  let held: Buffer = Buffer.alloc(0);
  function* release(end: number): Generator<Buffer | "next"> {
    let from = 0;
    for (const start of mailStarts(held, end)) {
      yield* [held.subarray(from, start), "next" as const];
      from = start;
    }
    yield held.subarray(from, end);
    held = held.subarray(end);
  }
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    yield* release(Math.max(0, held.length - ENVELOPE_BYTES));
  }
  yield* release(held.length);
  yield "next";
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at !== -1; at = bytes.indexOf(NEWLINE, at + 1)) count += 1;
  return count;
}

const unescaped = (mail: Buffer): Buffer =>
  mail.includes(">From ") ? Buffer.from(mail.toString("latin1").replace(/\n>(>*From )/g, "\n$1"), "latin1") : mail;

/** Holds one mail at a time, and none of a mail that is over the limit. */
export async function* readMbox(input: InputFile, { zone }: ReadOptions): AsyncGenerator<ReadResult> {
  const role = folderRole(input.name);
  if (role === "left out")
    return yield {
      warning: `${input.name} is left out, because its name is that of a folder of drafts, spam or trash.`,
    };
  const sent = role === "sent";
  let parts: Buffer[] = [];
  let bytes = 0;
  let number = 0;
  let firstLine = 1;
  let line = 1;
  for await (const piece of pieces(input.chunks)) {
    if (piece !== "next") {
      bytes += piece.length;
      line += countLines(piece);
      if (bytes > LIMITS.mailBytes) parts = [];
      else parts.push(piece);
      continue;
    }
    const record = Buffer.concat(parts);
    if (bytes > LIMITS.mailBytes || record.includes("From ")) {
      number += 1;
      const place = `${input.name}, mail ${number} (line ${firstLine})`;
      const mailStart = record.indexOf(NEWLINE) + 1 || record.length;
      const envelope = record.toString("latin1", 0, mailStart);
      if (bytes > LIMITS.mailBytes) yield tooLarge(place);
      else yield* await readMail(unescaped(record.subarray(mailStart)), { place, zone, envelope, sent });
    }
    [parts, bytes, firstLine] = [[], 0, line];
  }
}
