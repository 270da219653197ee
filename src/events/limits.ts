const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  textBytes: 256 * KIB,
  keyBytes: 1000,
  mailBytes: 64 * MIB,
  attachments: 100,
  /** Of each kind: invitations, reservations, bills and parcels. */
  factsInAMail: 20,
  pdf: { inAMail: 5, pages: 5, characters: 32_000, ms: 15_000, memoryBytes: 400 * MIB },
  occurrences: 5000,
  requestBytes: 8 * MIB,
  requestEvents: 5000,
  droppedBytes: 200 * MIB,
};

const CUT_MARK = "\n[cut at 256 KiB]";

/** Cuts a text to the limit, between characters, and marks the cut. */
export function withinTextLimit(text: string): string {
  if (Buffer.byteLength(text) <= LIMITS.textBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(LIMITS.textBytes - CUT_MARK.length));
  return text.slice(0, read) + CUT_MARK;
}
