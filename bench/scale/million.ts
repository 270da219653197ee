import { statSync } from "node:fs";
import { join } from "node:path";
import { pushedLately, today } from "../../src/door/today.ts";
import { DAY, MINUTE } from "../../src/events/time.ts";
import type { Database } from "../../src/sqlite/open.ts";
import { indexMessages, searchMessages } from "../../src/store/mind/search.ts";
import { cpuMsOf, inScratchFolder, mindIn, nthLine, rounded } from "./life.ts";

const SIZES = [10_000, Number(process.env.MESSAGES ?? 1_000_000)] as const;
const APART_MS = 5 * MINUTE;
const START_AT = Date.UTC(2026, 2, 2);
const ROUNDS = 15;
// Two hours of messages, so that each round holds the hourly maintenance.
const IN_A_ROUND = 24;
const AIM = 2;

/** A longer past at the same pace. Each hundredth message has had its noticing, its push and its journal entry. */
function fill(database: Database, count: number): void {
  database.function("line", (n, field) => nthLine(Number(n), 0)[field as "text" | "thread" | "from"]);
  const asks = "from messages where seq % 100 = 1";
  database.exec(`begin;
    with recursive past(n) as (select 1 union all select n + 1 from past where n < ${count})
    insert into messages (owner, seq, source, id, at, thread, sender, from_owner, details, text)
    select 'me', n, 'sms', 'old' || n, ${START_AT - 7 * DAY} - (${count} - n) * ${APART_MS}, line(n, 'thread'),
      line(n, 'from'), n % 5 = 4, '{}', line(n, 'text') from past;
    insert into noticings (owner, id, at, noticing, told) select owner, id, at,
      json_object('id', id, 'sources', json_array(json_object('source', source, 'id', id))), '[]' ${asks};
    insert into decisions (owner, noticing, at, action, rule, reason) select owner, id, at, 'push', 'closing', '' ${asks};
    insert into words (owner, id, at, origin, subject, via, text, noticing, entry, noted_at)
      select owner, id, at, 'noticing', id, 'push', text, id, id, iif(seq % 200 = 1, at, null) ${asks};
    insert into outbox (owner, key, at, kind, payload, status, attempts, ended_at)
      select owner, id, at, 'push', '{}', 'sent', 1, at ${asks};
    insert into journal (owner, id, at, wake, why_looked, what_noticed, why) select owner, id, at, '', '', text, '' ${asks};
    commit`);
}

async function measuresOn(home: string, count: number) {
  const { world, store, database, close } = await mindIn(home, START_AT, { keepDays: 36_500, leaveOut: "Book club" });
  fill(database, count);
  let lines = 0;
  async function live(count: number): Promise<void> {
    for (const until = lines + count; lines < until; lines += 1) {
      await world.receive([nthLine(lines, world.now)]);
      await world.runThrough(world.now + APART_MS);
    }
  }
  await live((2 * DAY) / APART_MS);
  await indexMessages(store);
  const repeated = (work: () => Promise<unknown[]>) => async () => {
    for (let again = 0; again < IN_A_ROUND; again += 1)
      if ((await work()).length === 0) throw new Error("A measure found nothing.");
  };
  const search = (query: string, thread?: string) =>
    repeated(() => searchMessages(store, { query, chat: thread ? { thread } : undefined, until: world.now, most: 20 }));
  const measures = {
    "a message, and the steps until the next": () => live(IN_A_ROUND),
    "a search for a word in 1 message of 7": search("lake"),
    "the same within one chat": search("lake", nthLine(1, 0).thread),
    "a search for a word in 1 message of 100": search("invoice"),
    "a search for a word in one old message": search("4321"),
    Today: repeated(async () => [...(await today(store, world.now)), ...(await pushedLately(store, world.now))]),
  };
  return { measures, close, megabytes: statSync(database.name).size / 1e6 };
}

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** What daily work costs with ten thousand messages stored and with a million, measured turn about. */
export const benchMillion = (): Promise<void> =>
  inScratchFolder(async (folder) => {
    const small = await measuresOn(join(folder, "small"), SIZES[0]);
    const large = await measuresOn(join(folder, "large"), SIZES[1]);
    const rows = [];
    for (const measure of Object.keys(small.measures).reverse() as (keyof typeof small.measures)[]) {
      const [few, many]: [number[], number[]] = [[], []];
      for (let round = 0; round < ROUNDS; round += 1) {
        few.push((await cpuMsOf(small.measures[measure])) / IN_A_ROUND);
        many.push((await cpuMsOf(large.measures[measure])) / IN_A_ROUND);
      }
      const times = median(many) / median(few);
      const ms = { [`ms at ${SIZES[0]}`]: rounded(median(few)), [`ms at ${SIZES[1]}`]: rounded(median(many)) };
      rows.unshift({ measure, ...ms, times: rounded(times), met: times <= AIM });
    }
    console.log(`Stores of ${rounded(small.megabytes)} MB and ${rounded(large.megabytes)} MB`);
    console.table(rows);
    await Promise.all([small.close(), large.close()]);
  });
