import { describe } from "../../events/errors.ts";
import { DAY, HOUR, MINUTE, wallTime } from "../../events/time.ts";
import type { MindAccess } from "../../mind/access.ts";
import { endFault, tellOfFault } from "../../mind/health/faults.ts";
import { tidy } from "../../mind/listening/privacy.ts";
import type { Config } from "../../settings/all.ts";
import type { Database } from "../../sqlite/open.ts";
import { lastErasure, scrub } from "../../store/keeping/erasure.ts";
import type { Store } from "../../store/store.ts";
import { type Backup, backUp, backupsIn } from "../home/backups.ts";
import { removeDrafts } from "../home/drafts.ts";
import { removeStore, withReadOnly } from "../home/store-file.ts";
import type { Surroundings } from "./edges.ts";
import { loggable } from "./log.ts";

// A start stays quick, and a daemon that keeps dying copies nothing.
const FIRST_LOOK_MS = 10 * MINUTE;
const AT_ONCE = Number.NEGATIVE_INFINITY;

interface UpkeepContext extends Surroundings {
  store: Store;
  database: Database;
  mind(): MindAccess;
  config(): Config;
}

/** A backup that lacks the record of an erasure is from before it, and so holds what was erased. */
const knowsOf = ({ path }: Backup, erasure: string): Promise<boolean> =>
  withReadOnly(
    path,
    (copy) => copy.prepare("select 1 from outbox where key = ? and ended_at is not null").get(erasure) !== undefined,
  ).catch(() => false);

/** Makes the day's backup, and only then removes those that are too old or hold what the owner had erased. */
async function tend({ store, database, mind, config, world, log }: UpkeepContext, justErased: boolean): Promise<void> {
  const { home, tz, backupDays } = config();
  if (justErased) removeDrafts(home);
  const now = world.now();
  const erasure = await lastErasure(store);
  const [good, stale]: [Backup[], Backup[]] = [[], []];
  for (const backup of backupsIn(home)) {
    // A draft this young may be one that "insula backup" is writing.
    if (backup.draft && Math.abs(now - backup.at) < HOUR) continue;
    const young = !backup.draft && Math.abs(now - backup.at) < backupDays * DAY;
    (young && (!erasure || (await knowsOf(backup, erasure))) ? good : stale).push(backup);
  }
  const isTodays = ({ at, occasion }: Backup) => occasion === "daily" && wallTime(at, tz).day === wallTime(now, tz).day;
  let made: string | undefined;
  if (!good.some(isTodays)) {
    // Quiet mode holds the maintenance drive, and must not hold this.
    await mind().change(tidy);
    await scrub(store);
    if (backupDays > 0) made = await backUp(database, home, "daily", now);
    if (made) log.info({ path: made }, "backed up");
    await mind().change((moment) => endFault(moment, "backup"));
  }
  for (const { path } of stale) if (path !== made) removeStore(path);
}

/** Looks after a running daemon's backups, beside its steps and never in their way. */
export class Upkeep {
  readonly #kept: UpkeepContext;
  #dueMs: number;
  #underWay: Promise<void> | undefined;
  #stopped = false;

  constructor(context: UpkeepContext) {
    this.#kept = context;
    this.#dueMs = context.world.elapsedMs() + FIRST_LOOK_MS;
  }

  /** Call after each step. It looks once an hour, and returns at once. */
  keepUp(): void {
    const elapsedMs = this.#kept.world.elapsedMs();
    if (this.#underWay || this.#stopped || elapsedMs < this.#dueMs) return;
    const justErased = this.#dueMs === AT_ONCE;
    this.#dueMs = elapsedMs + HOUR;
    this.#underWay = tend(this.#kept, justErased)
      .catch((error) => this.#failed(error))
      .finally(() => {
        this.#underWay = undefined;
      });
  }

  /** For when an erasure has ended: has it look after the next step. */
  hurry(): void {
    this.#dueMs = AT_ONCE;
  }

  /** Resolves once the look that is under way has ended. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#underWay;
  }

  async #failed(error: unknown): Promise<void> {
    if (this.#stopped) return;
    this.#kept.log.error({ error: loggable(error) }, "the backup failed");
    const text = `Insula could not make its backup, and tries again each hour. ${describe(error)}`;
    const fault = { part: "backup", via: "note", text, why: "Only you can mend this." } as const;
    // On a full disk the note fails too, and so do the steps, which /healthz shows.
    await this.#kept
      .mind()
      .change((moment) => tellOfFault(moment, fault))
      .catch(() => {});
  }
}
