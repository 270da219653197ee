import { flag } from "../columns.ts";
import type { PageKind } from "../mind-tables.ts";
import { removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

/** The state page, a surface, a plan, a file, or a draft under its noticing's id. A private one was written by a turn that saw the owner's life. */
interface Page {
  kind: PageKind;
  name: string;
  text: string;
  at: number;
  private: boolean;
}

export async function savePage({ db, owner }: Store, page: Page): Promise<void> {
  const row = { ...page, private: flag(page.private) };
  await db
    .insertInto("pages")
    .values({ owner, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "kind", "name"]).doUpdateSet(row))
    .execute();
}

const pagesOf = (store: Store, kind: PageKind) =>
  rowsOf(store, "pages").select(["name", "at", "private"]).where("kind", "=", kind).orderBy("name");

/** By name, without their text. */
export const listPages = (store: Store, kind: PageKind) => pagesOf(store, kind).execute();

/** By name. */
export const storedPages = (store: Store, kind: PageKind) => pagesOf(store, kind).select("text").execute();

export const storedPage = (store: Store, kind: PageKind, name: string) =>
  pagesOf(store, kind).select("text").where("name", "=", name).executeTakeFirst();

/** False when there was none. */
export async function removePage(store: Store, kind: PageKind, name: string): Promise<boolean> {
  const page = removing(store, "pages").where("kind", "=", kind).where("name", "=", name);
  return (await page.returning("name").execute()).length > 0;
}
