import { type Kysely, type Migration, Migrator } from "kysely";
import * as theSpine from "../migrations/001-the-spine.ts";
import * as listeners from "../migrations/002-listeners.ts";
import * as followUps from "../migrations/003-follow-ups.ts";
import * as today from "../migrations/004-today.ts";
import * as sources from "../migrations/005-sources.ts";
import * as theMind from "../migrations/006-the-mind.ts";
import * as theApp from "../migrations/007-the-app.ts";
import * as keeping from "../migrations/008-keeping.ts";
import * as webPush from "../migrations/009-web-push.ts";
import * as chatsInSearch from "../migrations/010-chats-in-search.ts";
import * as safeDefaults from "../migrations/011-safe-defaults.ts";
import * as theExtractor from "../migrations/012-the-extractor.ts";
import * as looseEnds from "../migrations/013-loose-ends.ts";
import * as rules from "../migrations/014-rules.ts";
import * as holds from "../migrations/015-holds.ts";
import type { Engine } from "../store.ts";

/** A released migration is never edited: a change of format is a new number. */
const MIGRATIONS: Record<string, { up(db: Kysely<unknown>, engine: Engine): Promise<void> }> = {
  "001-the-spine": theSpine,
  "002-listeners": listeners,
  "003-follow-ups": followUps,
  "004-today": today,
  "005-sources": sources,
  "006-the-mind": theMind,
  "007-the-app": theApp,
  "008-keeping": keeping,
  "009-web-push": webPush,
  "010-chats-in-search": chatsInSearch,
  "011-safe-defaults": safeDefaults,
  "012-the-extractor": theExtractor,
  "013-loose-ends": looseEnds,
  "014-rules": rules,
  "015-holds": holds,
};

export const MIGRATION_COUNT = Object.keys(MIGRATIONS).length;

/** False for a format that only a later release can read. */
export const knowsFormat = (migration: string): boolean => Object.hasOwn(MIGRATIONS, migration);

export const FORMAT = Object.keys(MIGRATIONS).at(-1) ?? "";

export async function migrate<Tables>(db: Kysely<Tables>, engine: Engine, format = FORMAT): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, { up }]): [string, Migration] => [
    name,
    { up: (migrating) => up(migrating, engine) },
  ]);
  const provider = { getMigrations: async () => Object.fromEntries(migrations) };
  const { error } = await new Migrator({ db, provider }).migrateTo(format);
  if (error) throw error;
}
