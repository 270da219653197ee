// A fleet that reads mail from a real Dovecot: what a mail and a poll cost, and who waits during a first sync.
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY, MINUTE, SECOND } from "../../src/events/time.ts";
import { realDovecot } from "../../test/peers/dovecot.ts";
import { delivered, mailRecords } from "../mail.ts";
import { ALERT_AIM_SECONDS, fleetRig, type Rig, spread, until } from "./rig.ts";

const OWNERS = Number(process.env.BENCH_OWNERS ?? 1000);
const SYNC_MAILS = Number(process.env.BENCH_SYNC_MAILS ?? 20_000);
const SYNCS = Number(process.env.BENCH_SYNCS ?? 1);
const FETCHING_MS = Number(process.env.BENCH_FETCHING_SECONDS ?? 90) * SECOND;
const READING_MS = Number(process.env.BENCH_READING_SECONDS ?? 30) * SECOND;
const MAILS_A_DAY = 100;
const POLLS_A_DAY = DAY / MINUTE;
// A mail is compared with what is open, so those that are costed go to a few owners, one after another.
const COSTED = { owners: 10, rounds: Math.ceil(OWNERS / 40) };
// Each owner misses a dose this often, and one whose sync is under way far more often.
const ALERT_EVERY_MS = { owner: 2 * MINUTE, syncing: 3 * SECOND };
const PLANNED_AHEAD_MS = 2 * SECOND;
// Past its settling, so that the gate's work on it is counted too.
const MAIL_AGE_MS = 20 * MINUTE;

const named = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => prefix + index);
const [owners, syncing] = [named("o", OWNERS), named("s", SYNCS)];

type Cpu = ReturnType<Rig["cpu"]>;
type Deliver = (owner: string, at?: number) => void;

const PARTS = ["workers", "extractors", "database"] as const;
const eachPart = (of: (part: keyof Cpu) => number) => Object.fromEntries(PARTS.map((part) => [part, of(part)])) as Cpu;
const inWords = (cpu: Cpu, unit: string) => {
  const [workers, extractors, database] = PARTS.map((part) => cpu[part].toFixed(1));
  const all = (cpu.workers + cpu.extractors + cpu.database).toFixed(1);
  return `${all} ${unit} (workers ${workers}, extractors ${extractors}, PostgreSQL ${database})`;
};

/** Notes when each live mail was stored, and when it had been read. */
const STOPWATCH = `
  create table waits (owner text, id text, stored_at timestamptz default clock_timestamp(), read_at timestamptz);
  create index on waits (owner, id);
  create function watch() returns trigger language plpgsql as $$ begin
    if tg_op = 'INSERT' then insert into waits values (new.owner, new.id);
    else update waits set read_at = coalesce(read_at, clock_timestamp()) where owner = new.owner and id = new.id;
    end if;
    return null;
  end $$;
  create trigger watch after insert or update of remark on messages
    for each row when (new.owner like 'o%') execute function watch()`;

/** Makes a sync forget what it has still to fetch, so that its reading begins. Counting a poll voids one under way. */
const END_FETCHING = `
  update listeners set polls = polls + 1, due_at = 0,
    cursor = (cursor::jsonb #- '{places,INBOX,before}' #- '{places,Sent,before}')::text
  where cursor like '%"before"%'`;

async function checkPolls({ sql }: Rig): Promise<void> {
  const [failed] = await sql("select detail from listeners where failures > 0");
  if (failed) throw new Error(`A poll failed: ${failed.detail}`);
}

/** Polls these owners' mailboxes now, and waits until all that came of it is done. */
async function pollNow(rig: Rig, these: string[]): Promise<void> {
  const { sql, none } = rig;
  const now = Date.now();
  await sql("update listeners set due_at = $1 where owner = any($2)", now, these);
  await sql("update fleet_steps set due_at = $1 where owner = any($2)", now, these);
  const busy = `fleet_steps as steps where owner = any($2) and (
    due_at <= $1 or exists (select from fleet_jobs where owner = steps.owner))`;
  await until(() => none(busy, Date.now(), these)(), 200);
  await checkPolls(rig);
}

/** The CPU that `work` took, with how many polls were made and how many mails were read meanwhile. */
async function spentOn(rig: Rig, work: () => Promise<unknown>) {
  const count = "select (select sum(polls)::int from listeners) as polls, count(remark)::int as mails from messages";
  const [[before], cpuBefore] = [await rig.sql(count), rig.cpu()];
  await work();
  const [cpuAfter, [after]] = [rig.cpu(), await rig.sql(count)];
  const cpu = eachPart((part) => cpuAfter[part] - cpuBefore[part]);
  return { cpu, polls: after.polls - before.polls, mails: after.mails - before.mails };
}

/** Measured on workers that are warm, with no other owner stepped meanwhile. */
async function costs(rig: Rig, deliver: Deliver): Promise<void> {
  async function only(these: string[]): Promise<void> {
    await rig.sql("delete from fleet_steps where owner <> all($1)", these);
    await pollNow(rig, these);
    await until(rig.none("fleet_jobs"));
  }
  const [many, few] = [owners.slice(0, Math.max(OWNERS / 4, COSTED.owners)), owners.slice(0, COSTED.owners)];
  await rig.sql("drop trigger watch on messages");
  await only(many);
  const empty = await spentOn(rig, () => pollNow(rig, many));
  await only(few);
  const full = await spentOn(rig, async () => {
    for (let round = 0; round < COSTED.rounds; round += 1) {
      for (const owner of few) deliver(owner);
      await pollNow(rig, few);
    }
  });
  // The extractors idle through an empty poll, but may end during one.
  const poll = { ...eachPart((part) => empty.cpu[part] / empty.polls), extractors: 0 };
  const mail = eachPart((part) => (full.cpu[part] - full.polls * poll[part]) / full.mails);

  const [{ characters, encoded }] = await rig.sql(`
    select avg(length(text))::int as characters, avg((findings not like '%"unlabelled"%')::int)::float as encoded
    from messages where owner like 'o%'`);
  const cores = (cpu: Cpu, aDay: number) => eachPart((part) => (cpu[part] * aDay * 1e6) / DAY);
  console.log(`A mail has ${characters} characters of text, and ${Math.round(100 * encoded)}% reach the encoder.`);
  console.log(`CPU of a mail, from its server to the gate, over ${full.mails}: ${inWords(mail, "ms")}`);
  console.log(`CPU of a poll that finds nothing, over ${empty.polls}: ${inWords(poll, "ms")}`);
  console.log(`A million owners' mail, ${MAILS_A_DAY} a day each: ${inWords(cores(mail, MAILS_A_DAY), "cores")}`);
  console.log(`A million owners' polls, one a minute each: ${inWords(cores(poll, POLLS_A_DAY), "cores")}`);
}

/** Each second, so many owners in turn. */
function inTurn(among: string[], eachEveryMs: number): () => string[] {
  let [seconds, taken] = [0, 0];
  return () => {
    seconds += 1;
    const count = Math.floor((seconds * SECOND * among.length) / eachEveryMs) - taken;
    return Array.from({ length: count }, () => among[taken++ % among.length] ?? "");
  };
}

async function duringSync(rig: Rig, deliver: Deliver): Promise<void> {
  const { sql, none, alertedAt } = rig;
  const gettingMail = inTurn(owners, DAY / MAILS_A_DAY);
  const missingDoses = [inTurn(owners, ALERT_EVERY_MS.owner), inTurn(syncing, ALERT_EVERY_MS.syncing)];
  const planned: { owner: string; at: number }[] = [];

  async function live(isOver: () => Promise<boolean> | boolean): Promise<number> {
    const beganAt = Date.now();
    for (let at = beganAt; !(await isOver()); at += SECOND) {
      await checkPolls(rig);
      for (const owner of gettingMail()) deliver(owner);
      const late = missingDoses.flatMap((next) => next());
      const fromAt = Date.now() + PLANNED_AHEAD_MS;
      const alerts = late.map((owner, index) => ({ owner, at: fromAt + Math.floor((SECOND * index) / late.length) }));
      await rig.planAlerts(alerts);
      planned.push(...alerts);
      await sleep(Math.max(0, at + SECOND - Date.now()));
    }
    return (Date.now() - beganAt) / SECOND;
  }

  // Mail that is there before an owner's first poll would be a sync of its own.
  await sql("update fleet_steps set due_at = $1 where owner = any($2)", Date.now(), owners);
  await until(async () => (await sql("select from listeners where heard_at is not null")).length === OWNERS, SECOND);
  // The owners' polls are spread over the minute, as they come to be.
  await sql("update listeners set due_at = $1::bigint + random() * $2", Date.now(), MINUTE);
  await sql("update fleet_steps s set due_at = least(s.due_at, l.due_at) from listeners l where l.owner = s.owner");
  await sql(STOPWATCH);
  await sql("update fleet_steps set due_at = $1 where owner = any($2)", Date.now(), syncing);
  const fetchUntil = Date.now() + FETCHING_MS;
  const fetchSeconds = await live(async () => {
    if (Date.now() > fetchUntil) await sql(END_FETCHING);
    return (await sql("select from syncs where remaining = 0")).length === SYNCS;
  });
  const fetchedAt = Date.now();
  await live(() => Date.now() > fetchedAt + READING_MS);
  const [{ stored, read }] = await sql(
    "select count(*) as stored, count(remark) as read from messages where owner = any($1)",
    syncing,
  );
  const load = loadavg()[0]?.toFixed(1);
  await until(none("care where due_at is not null union all select from fleet_jobs where lane = 'delivery'"));
  await until(none("waits where read_at is null and stored_at < to_timestamp($1)", Date.now() / SECOND));

  const turns = new Map<string, number>();
  const alerts = planned.map(({ owner, at }) => {
    const turn = turns.get(owner) ?? 0;
    turns.set(owner, turn + 1);
    return { owner, at, lateMs: (alertedAt.get(owner)?.[turn] ?? Number.POSITIVE_INFINITY) - at };
  });
  const show = (what: string, these: typeof alerts) =>
    console.log(`  ${these.length} ${what}: ${spread(these.map(({ lateMs }) => lateMs))}`);
  const waits = await sql(
    "select 1000 * extract(epoch from read_at - stored_at)::float as ms from waits where read_at is not null",
  );
  console.log(
    `The sync fetched ${stored} of ${SYNCS * SYNC_MAILS} mails in ${fetchSeconds.toFixed(0)} s, and then read ${read} of them in ${READING_MS / SECOND} s (load ${load}).`,
  );
  console.log(`Dose alerts, from due to pushed (aim: 99 in 100 within ${ALERT_AIM_SECONDS} s):`);
  show("in all", alerts);
  show(
    "while it fetched",
    alerts.filter(({ at }) => at < fetchedAt),
  );
  show(
    "while it read",
    alerts.filter(({ at }) => at >= fetchedAt),
  );
  show(
    "of the owner who syncs",
    alerts.filter(({ owner }) => syncing.includes(owner)),
  );
  console.log(`${waits.length} live mails of the others, from stored to read: ${spread(waits.map(({ ms }) => ms))}`);
  const extra = [...alertedAt].filter(([owner, times]) => times.length > (turns.get(owner) ?? 0)).length;
  console.log(`Pushed twice: ${extra}. The larger worker holds ${rig.largerWorkerMb()} MB, without its extractor.`);
}

export async function benchFleetMail(): Promise<void> {
  const rig = await fleetRig();
  const endings: (() => unknown)[] = [];
  try {
    const all = [...owners, ...syncing];
    const dovecot = await realDovecot((ending) => void endings.unshift(ending), { others: all });
    const mailOf = new Map(all.map((owner, seed) => [owner, mailRecords(seed)]));
    const deliver: Deliver = (owner, at = Date.now() - MAIL_AGE_MS) => {
      const { raw, box } = delivered(mailOf.get(owner)?.next().value ?? "", at);
      dovecot.deliver(raw, at, box, "", owner);
    };
    // All within the 90 days that are fetched and read.
    for (const owner of syncing)
      for (let index = 0; index < SYNC_MAILS; index += 1)
        deliver(owner, Date.now() - 89 * DAY + (88 * DAY * index) / SYNC_MAILS);
    await rig.enrol(all, (owner) => ({
      owner: ["Dana Whitlock", "dana@example.com"],
      proactivity: "notice",
      imapUrl: [dovecot.urlWith(dovecot.password, owner)],
    }));
    await rig.twoWorkers("dist/cli.js", "worker");
    console.log(`${OWNERS} owners with a mailbox each, two workers, Dovecot, and PostgreSQL with fsync on.`);
    await duringSync(rig, deliver);
    await costs(rig, deliver);
  } finally {
    await rig.close();
    for (const ending of endings) await ending();
  }
}
