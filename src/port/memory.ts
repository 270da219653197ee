import { UsageError } from "../events/errors.ts";
import { utc } from "../events/time.ts";
import { correct, remember } from "../mind/memory/remembering.ts";
import { saveData } from "../mind/memory/surfaces.ts";
import type { Moment } from "../mind/moment.ts";
import { cleaned } from "../mind/quoting.ts";
import { checkRoom, isImage, MOST_FILE_CHARACTERS } from "../mind/tools/pages.ts";
import { changeMemory, storedMemory } from "../store/mind/memories.ts";
import { listPages, savePage, storedPage } from "../store/mind/pages.ts";
import { findMemories } from "../store/mind/search.ts";
import type { MemoryKind } from "../store/mind-tables.ts";

type Stored = NonNullable<Awaited<ReturnType<typeof storedMemory>>>;

const shown = ({ at, closedAt, ...rest }: Stored) => ({ ...rest, at: utc(at), closed: closedAt !== null });

async function memoryWithId({ store }: Moment, id: string) {
  const stored = await storedMemory(store, id);
  return stored && shown(stored);
}

export const memories = async (
  { store }: Moment,
  { kind, q, limit }: { kind?: MemoryKind; q?: string; limit: number },
) => (await findMemories(store, { kind, query: q, most: limit })).map(shown);

export const addOwnersMemory = async (moment: Moment, { kind, text }: { kind: MemoryKind; text: string }) =>
  memoryWithId(moment, await remember(moment, kind, text, "you"));

export async function editMemory(moment: Moment, id: string, { text, closed }: { text?: string; closed?: boolean }) {
  const { store, now } = moment;
  if (text !== undefined) await correct(store, id, text);
  if (closed !== undefined)
    await changeMemory(store, id, closed ? { closed_at: now } : { closed_at: null, replaced_by: null });
  return memoryWithId(moment, id);
}

export async function statePage({ store }: Moment) {
  const page = await storedPage(store, "state", "state");
  return { text: page?.text ?? "", at: page ? utc(page.at) : null };
}

export async function rewriteStatePage({ store, now }: Moment, words: string) {
  const text = cleaned(words);
  await savePage(store, { kind: "state", name: "state", text, at: now, private: true });
  return { text, at: utc(now) };
}

export async function savePlanPage(moment: Moment, name: string, plan: object): Promise<void> {
  await checkRoom(moment.store, "plan", name);
  await saveData(moment, "plan", name, plan);
}

export const files = async ({ store }: Moment) =>
  (await listPages(store, "file")).map(({ name, at }) => ({ name, at: utc(at) }));

export async function fileNamed({ store }: Moment, name: string) {
  const page = await storedPage(store, "file", name);
  return page && { name: page.name, at: utc(page.at), text: page.text };
}

export async function saveFile({ store, now }: Moment, name: string, text: string): Promise<void> {
  if (!isImage(text) && text.length > MOST_FILE_CHARACTERS)
    throw new UsageError(
      `A file holds ${MOST_FILE_CHARACTERS} characters at most, unless it is a PNG, JPEG, GIF or WebP as a data address.`,
    );
  await checkRoom(store, "file", name);
  await savePage(store, { kind: "file", name, text: isImage(text) ? text : cleaned(text), at: now, private: true });
}
