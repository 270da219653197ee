import { type Job, lineOf } from "../../mind/edges/lanes.ts";
import type { Mind, MindEvent } from "../../mind/mind.ts";
import { type MailAccount, withNewestToken } from "../../settings/accounts.ts";
import type { Config } from "../../settings/all.ts";
import { joinLine } from "../../store/fleet/jobs.ts";
import { enrolled, type OwnerRow, resealOwner } from "../../store/fleet/owners.ts";
import { charge } from "../../store/fleet/spend.ts";
import { makeStepDue } from "../../store/fleet/steps.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { MICROS_A_DOLLAR } from "../../store/mind/ledger.ts";
import { inTransaction, type Store } from "../../store/store.ts";
import { ioOf } from "../daemon/agent-edges.ts";
import { edgesFrom, mindSettings } from "../daemon/edges.ts";
import { type Log, loggable } from "../daemon/log.ts";
import { modelsFrom } from "../daemon/model-edges.ts";
import { extractorFor } from "../extractors.ts";
import type { Fleet } from "./fleet.ts";
import { oneAtATime } from "./one-at-a-time.ts";

// A mind is made again from its row at little cost, so a process keeps only those that it used last.
const MINDS_KEPT = 2000;

export type Announce = (owner: string, mindEvent: MindEvent) => void;

/** The owner was removed meanwhile. */
export class OwnerRemoved extends Error {
  override name = "Gone";
}

export async function rowIn(store: Store): Promise<OwnerRow> {
  const row = await enrolled(store);
  if (row) return row;
  throw new OwnerRemoved("That owner has been removed.");
}

function logFor(owner: string, log: Log): Log {
  const at = (level: keyof Log) => (fields: object, message: string) => log[level]({ owner, ...fields }, message);
  return { info: at("info"), warn: at("warn"), error: at("error") };
}

const queueAll = async (store: Store, jobs: Job[]) => {
  for (const job of jobs) await joinLine(store, { ...job, line: lineOf(job) });
};

/** Something that a transaction leaves to be done once it has been committed. */
export type AfterCommit = () => void;

type Shared = Partial<Mind> & Pick<Mind, "extractor">;

/** Each owner's `Mind`, made of the same parts as a daemon's. */
export class Minds {
  readonly #fleet: Fleet;
  readonly #announce: Announce;
  readonly #shared: Shared;
  readonly #kept = new Map<string, { revision: number; config: Config; mind: Mind }>();

  /** The models are the operator's: they alone are reached past the allow-list, and no owner's settings hold their key. */
  static async open(fleet: Fleet, announce: Announce): Promise<Minds> {
    const models = await modelsFrom(fleet.config, ioOf(fleet.surroundings.world, fleet.closing));
    const capMicros = Math.floor(fleet.config.fleetDailyCapUsd * MICROS_A_DOLLAR);
    // One copy of the model serves all of this process's owners.
    const extractor = extractorFor(fleet.config, fleet.surroundings.world);
    fleet.closing.addEventListener("abort", extractor.close);
    return new Minds(fleet, announce, {
      ...models,
      extractor: oneAtATime(extractor, fleet.closing),
      sharedCap: ({ db }, { at, micros, isSettling }) => charge(db, at, micros, isSettling ? 2 ** 52 : capMicros),
    });
  }

  private constructor(fleet: Fleet, announce: Announce, shared: Shared) {
    this.#fleet = fleet;
    this.#announce = announce;
    this.#shared = shared;
  }

  #keepSignIn(owners: Store, account: MailAccount): Promise<void> {
    const { settings, surroundings } = this.#fleet;
    return inTransaction(owners, async (store) => {
      const row = await enrolled(store);
      if (!row) return;
      const own = settings.read(row);
      const renewed = { ...own, imapUrl: withNewestToken(own.imapUrl, account) };
      await resealOwner(store, settings.stored(row, renewed, surroundings.world.newSecret()).sealed);
    });
  }

  async #made(row: OwnerRow) {
    const { db, settings, surroundings, closing, io } = this.#fleet;
    const { owner, revision } = row;
    const log = logFor(owner, surroundings.log);
    const config = settings.configOf(row);
    const store = storeOf(db, owner);
    const lost = (error: unknown) => log.warn({ error: loggable(error) }, "a job will be queued again");
    const keepSignIn = (account: MailAccount) => this.#keepSignIn(store, account);
    const mind: Mind = {
      ...(await edgesFrom(config, { ...surroundings, log, keepSignIn }, closing, io)),
      ...this.#shared,
      store,
      settings: mindSettings(config),
      clock: surroundings.world.now,
      lanes: { queue: (job) => void inTransaction(store, (store) => queueAll(store, [job])).catch(lost) },
      watch: (mindEvent) => this.#announce(owner, mindEvent),
      tripped: (error) =>
        log.error({ error: loggable(error) }, "the extractor failed on an event, which was passed over"),
    };
    return { revision, config, mind };
  }

  async of(row: OwnerRow): Promise<{ config: Config; mind: Mind }> {
    const known = this.#kept.get(row.owner);
    const kept = known?.revision === row.revision ? known : await this.#made(row);
    this.#kept.delete(row.owner);
    this.#kept.set(row.owner, kept);
    if (this.#kept.size > MINDS_KEPT) this.#kept.delete(this.#kept.keys().next().value ?? "");
    return kept;
  }

  /**
   * Runs the mind inside a transaction that holds the owner's lock. Its jobs are queued in that transaction, so none
   * is lost. Pass the same `after` to `withAfterCommit`, which announces its events.
   */
  async within<Result>(
    store: Store,
    row: OwnerRow,
    after: AfterCommit[],
    work: (mind: Mind) => Promise<Result>,
  ): Promise<Result> {
    const { mind } = await this.of(row);
    const jobs: Job[] = [];
    const mindEvents: MindEvent[] = [];
    after.push(() => {
      for (const mindEvent of mindEvents) mind.watch?.(mindEvent);
    });
    const lanes = { queue: (job: Job) => jobs.push(job) };
    const result = await work({ ...mind, store, lanes, watch: (mindEvent) => mindEvents.push(mindEvent) });
    await queueAll(store, jobs);
    return result;
  }

  /** One transaction on an owner's mind. With `stirs`, a step is due from the same commit. */
  transact<Result>(owner: string, stirs: boolean, work: (mind: Mind) => Promise<Result>): Promise<Result> {
    return withAfterCommit((after) =>
      inTransaction(storeOf(this.#fleet.db, owner), async (store) => {
        const row = await rowIn(store);
        const result = await this.within(store, row, after, work);
        if (!stirs) return result;
        const at = this.#fleet.surroundings.world.now();
        await makeStepDue(store, at);
        after.push(() => this.#announce(owner, { type: "changed", at }));
        return result;
      }),
    );
  }
}

export async function withAfterCommit<Result>(transaction: (after: AfterCommit[]) => Promise<Result>): Promise<Result> {
  const after: AfterCommit[] = [];
  const result = await transaction(after);
  for (const one of after) one();
  return result;
}
