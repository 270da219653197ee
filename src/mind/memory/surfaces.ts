import { z } from "zod";
import { utc } from "../../events/time.ts";
import { savePage, storedPage, storedPages } from "../../store/mind/pages.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";

const line = (most: number) => z.string().trim().min(1).max(most).overwrite(cleaned);

export const widget = z.object({ title: line(60), lines: z.array(line(120)).max(4).default([]) });

/** `html` is a model's, and is only ever for a sandboxed frame with no network. */
export const screen = z.object({ title: line(60), html: line(12_000) });

export const plan = z.object({
  title: line(120),
  steps: z.array(z.object({ text: line(300), done: z.boolean().default(false) })).max(30),
});

export const pageName = z
  .string()
  .regex(/^[\w][\w .-]{0,79}$/, "must be up to 80 letters, digits, spaces, dots and dashes");

type Surfaces = { widget: z.output<typeof widget>; screen: z.output<typeof screen> };

export const saveData = (
  { store, now }: StoreContext,
  kind: "surface" | "plan",
  name: string,
  data: object,
  isPrivate = true,
) => savePage(store, { kind, name, text: JSON.stringify(data), at: now, private: isPrivate });

/** Null until a turn has chosen something to show. */
export async function surface<Name extends keyof Surfaces>(store: Store, name: Name) {
  const page = await storedPage(store, "surface", name);
  return page ? { ...(JSON.parse(page.text) as Surfaces[Name]), at: utc(page.at) } : null;
}

export const plans = async (store: Store) =>
  (await storedPages(store, "plan")).map(({ name, at, text }) => ({
    name,
    at: utc(at),
    ...(JSON.parse(text) as z.output<typeof plan>),
  }));
