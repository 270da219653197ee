import { type Fact, leastNeeded } from "../../noticing/facts.ts";
import { compiledOnce, type Store } from "../store.ts";

const nextRevision = compiledOnce((db, { owner }) =>
  db
    .updateTable("minds")
    .set((eb) => ({ facts_revision: eb("facts_revision", "+", 1) }))
    .where("owner", "=", owner)
    .returning("facts_revision"),
);

const upsert = compiledOnce(
  (db, { owner, id, expires_at, fact }: { owner: string; id: string; expires_at: number; fact: string }) =>
    db
      .insertInto("facts")
      .values({ owner, id, expires_at, fact })
      .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet({ expires_at, fact })),
);

const remove = compiledOnce((db, { owner, id }: { owner: string; id: string }) =>
  db.deleteFrom("facts").where("owner", "=", owner).where("id", "=", id),
);

// Far more than a busy month leaves open, and a bound on what a flood can make each later message cost.
const MOST_OPEN = 2000;

/**
 * The noticer's open facts, held in memory between steps because every message is set beside all of them.
 * The store stays the truth: they are read again whenever someone else has written since.
 */
export class OpenFacts {
  #facts = new Map<string, Fact>();
  #revision = Number.NaN;

  /** Call once in a transaction, before `at` or `keep`. */
  async catchUp(store: Store): Promise<void> {
    const revision = (await nextRevision(store, {}))[0]?.facts_revision ?? Number.NaN;
    if (revision !== this.#revision + 1) {
      const rows = await store.db.selectFrom("facts").select(["id", "fact"]).where("owner", "=", store.owner).execute();
      const facts = rows.map((row): Fact => JSON.parse(row.fact)).sort((a, b) => a.at - b.at);
      this.#facts = new Map(facts.map((fact) => [fact.id, fact]));
    }
    this.#revision = revision;
  }

  /** Those still open at an instant, oldest first. */
  at(instant: number): Fact[] {
    for (const fact of this.#facts.values()) if (fact.expiresAt <= instant) this.#facts.delete(fact.id);
    return [...this.#facts.values()];
  }

  async keep(store: Store, fact: Fact): Promise<void> {
    this.#facts.set(fact.id, fact);
    await upsert(store, { id: fact.id, expires_at: fact.expiresAt, fact: JSON.stringify(fact) });
    if (this.#facts.size <= MOST_OPEN) return;
    for (const spare of leastNeeded([...this.#facts.values()], MOST_OPEN / 10)) {
      this.#facts.delete(spare.id);
      await remove(store, { id: spare.id });
    }
  }

  async drop(store: Store, id: string): Promise<void> {
    this.#facts.delete(id);
    await store.db.deleteFrom("facts").where("owner", "=", store.owner).where("id", "=", id).execute();
  }

  /** After a transaction that did not commit. */
  forget(): void {
    this.#revision = Number.NaN;
  }
}
