import type { Citation, Noticing } from "../../noticing/noticing.ts";
import { addDetails, citedMessage } from "../../store/heard/messages.ts";
import { noticingsCiting, saveNoticing } from "../../store/noticed/noticings.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";

const mail = (id: string): Citation => ({ source: "mail", id });

/** A bill stays open while its reminder is kept. A conflict needs both of its sides. */
async function hasLostItsGround(store: Store, { kind, sources }: Noticing): Promise<boolean> {
  if (kind === "conflict") return true;
  for (const source of sources) {
    const message = await citedMessage(store, source);
    if (message && !message.binned) return false;
  }
  return true;
}

/** Closes what a mail opened, if the owner has thrown it away. It may be read only after they have. */
export async function closeIfBinned({ store, now }: StoreContext, { source, id }: Citation): Promise<void> {
  if (source !== "mail" || !(await citedMessage(store, mail(id)))?.binned) return;
  for (const noticing of await noticingsCiting(store, mail(id))) {
    // A secret that was sent stays sent, and the owner's own reminder is theirs to end.
    if (noticing.settled || noticing.kind === "secret" || noticing.asked === "reminder") continue;
    if (await hasLostItsGround(store, noticing))
      await saveNoticing(store, { ...noticing, settled: { how: "resolved", by: mail(id), binned: true } }, now);
  }
}

/** Mail that goes into the trash or junk closes what it opened, and mail that comes back out opens that again. */
export async function followMoves(moment: StoreContext, moved: { binned: string[]; filed: string[] }): Promise<void> {
  const { store, now } = moment;
  for (const id of moved.binned) {
    await addDetails(store, mail(id), { binned: true });
    await closeIfBinned(moment, mail(id));
  }
  for (const id of moved.filed) {
    if (!(await citedMessage(store, mail(id)))?.binned) continue;
    await addDetails(store, mail(id), { binned: undefined });
    for (const noticing of await noticingsCiting(store, mail(id)))
      if (noticing.settled?.binned) await saveNoticing(store, { ...noticing, settled: undefined }, now);
  }
}
