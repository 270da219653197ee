// The bundle puts this in the place of `imapflow`, and of the `fork` that starts the extractor. All above them is real.

/** Whoever is at the other end, for the process that is running. */
export const reached = {
  extractor: (): object => ({}),
  mailServer: (_login: { pass?: string; accessToken?: string }): object => ({}),
};

export const fork = () => reached.extractor();

export function ImapFlow({ auth }: { auth: Parameters<typeof reached.mailServer>[0] }) {
  return reached.mailServer(auth);
}

/** A real turn of the event loop would let simulated time jump to its next timer, in the middle of a poll. */
export const setImmediate = async () => {};
