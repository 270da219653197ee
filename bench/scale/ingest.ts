import { setTimeout as sleep } from "node:timers/promises";
import { toWire } from "../../src/events/event.ts";
import { SECOND } from "../../src/events/time.ts";
import { metric, withDaemon } from "../daemon.ts";
import { ask, cpuMsOf, inScratchFolder, mindIn, nthLine, rounded } from "./life.ts";

const [MESSAGES, IN_A_REQUEST] = [20_000, 1000];
const AIMS = { aSecond: 3000, ofBare: 0.1 };

type Batches = ReturnType<typeof nthLine>[][];

/** The same rows, table and indexes, and a durable commit for each batch. */
const bareMs = (batches: Batches) =>
  inScratchFolder(async (home) => {
    const { database, close } = await mindIn(home, 0);
    database.pragma("synchronous = FULL");
    const insert = database.prepare(
      "insert into messages (owner, source, id, at, thread, sender, from_owner, details, text) values ('me', ?, ?, ?, ?, ?, ?, '{}', ?)",
    );
    const commit = database.transaction((batch: Batches[number]) => {
      for (const one of batch) insert.run(one.source, one.id, one.at, one.thread, one.from, +one.fromOwner, one.text);
    });
    return cpuMsOf(() => batches.map((batch) => commit(batch))).finally(close);
  });

/** The daemon's CPU from the first request until the last is answered, and until its step has read the last message. */
const daemonMs = (batches: Batches, proactivity: string) =>
  withDaemon(
    async (daemon) => {
      const cpuMs = async () => SECOND * (await metric(daemon.url, daemon.token, "process_cpu_seconds_total"));
      const before = await cpuMs();
      for (const batch of batches) await ask(daemon, "/api/events", batch.map(toWire));
      const stored = (await cpuMs()) - before;
      // The inbox is read in order, so this takes effect last.
      await ask(daemon, "/api/events", { type: "quiet", at: new Date(), hours: 1 });
      while ((await ask(daemon, "/api/mind/now")).quietUntil === null) await sleep(200);
      const read = (await cpuMs()) - before;
      if ((await ask(daemon, "/api/messages?limit=1")).total !== MESSAGES) throw new Error("Messages were lost.");
      return { stored, read };
    },
    { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: proactivity },
  );

/** Posts chat lines to the built daemon, beside bare inserts of the same rows. */
export async function benchIngest(): Promise<void> {
  const firstAt = Date.now() - MESSAGES * 30 * SECOND;
  const batches = Array.from({ length: MESSAGES / IN_A_REQUEST }, (_, batch) =>
    Array.from({ length: IN_A_REQUEST }, (_, line) => batch * IN_A_REQUEST + line).map((n) =>
      nthLine(n, firstAt + n * 30 * SECOND),
    ),
  );
  const bare = await bareMs(batches);
  const row = (measure: string, ms: number) => {
    const [aSecond, ofBare] = [(MESSAGES / ms) * SECOND, bare / ms];
    const met = aSecond >= AIMS.aSecond || ofBare >= AIMS.ofBare;
    return { measure, "messages a CPU second": rounded(aSecond), "of the bare rate": rounded(ofBare), met };
  };
  const [off, noticing] = [await daemonMs(batches, "off"), await daemonMs(batches, "notice")];
  console.table([
    row("bare SQLite inserts", bare),
    row("proactivity off: stored", off.stored),
    row("proactivity off: stored and read", off.read),
    row("noticing: stored", noticing.stored),
  ]);
}
