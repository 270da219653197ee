import { utc } from "../events/time.ts";
import type { MindAccess } from "../mind/access.ts";
import { signingOut } from "../mind/health/signing-out.ts";
import type { Moment } from "../mind/moment.ts";
import { addPass, digestOf, holders, noteUse, passWith, revoke, signEveryoneOut } from "../store/app/passes.ts";
import { handOver } from "../store/app/subscriptions.ts";
import type { PassKind } from "../store/tables.ts";

export type { PassKind };

/** The kind of the pass that has this secret, if it is good. Its use is noted. */
export async function usePass(mind: MindAccess, secret: string, device: string | null): Promise<PassKind | undefined> {
  const pass = await mind.look(({ store, now }) => passWith(store, secret, now));
  // A full disk must lock nobody out.
  if (pass && !pass.usedLately)
    await mind.look(({ store, now }) => noteUse(store, secret, now, device)).catch(() => {});
  return pass?.kind;
}

export const addLink = ({ store, now }: Moment, secret: string, kind: PassKind, expiresAt: number) =>
  addPass(store, secret, kind, now, expiresAt);

export const revokeDevice = (moment: Moment, id: string) => signingOut(moment, () => revoke(moment.store, id));

export const signOut = (moment: Moment, secret: string) => revokeDevice(moment, digestOf(secret));

export const signOutEverywhere = (moment: Moment) => signingOut(moment, () => signEveryoneOut(moment.store));

interface SigningIn {
  link: string;
  session: string;
  lastsMs: number;
  /** The subscription that this browser has already. */
  endpoint?: string;
  /** The session that this browser had, which nothing could use again. */
  replaces?: string;
}

/** Trades a link for a session. False when the link has been used. */
export async function signIn(moment: Moment, { link, session, lastsMs, endpoint, replaces }: SigningIn) {
  const { store, now } = moment;
  if (!(await revoke(store, digestOf(link)))) return false;
  await addPass(store, session, "session", now, now + lastsMs);
  if (endpoint) await handOver(store, endpoint, session);
  if (replaces) await signOut(moment, replaces);
  return true;
}

const utcOrNull = (at: number | null) => (at === null ? null : utc(at));

/** Every session, link and subscribed device. `own` is the secret of whoever asks. */
export const devices = async ({ store, now }: Moment, own: string) =>
  (await holders(store, now)).map(({ digest, kind, device, madeAt, usedAt, notified }) => ({
    id: digest,
    kind,
    device,
    madeAt: utcOrNull(madeAt),
    usedAt: utcOrNull(usedAt),
    notified,
    isThisOne: digest === digestOf(own),
  }));
