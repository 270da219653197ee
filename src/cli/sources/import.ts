import { counted } from "../../events/counted.ts";
import { UsageError } from "../../events/errors.ts";
import { toWire } from "../../events/event.ts";
import { DAY } from "../../events/time.ts";
import type { IngestCounts } from "../../mind/access.ts";
import { type ImportPart, takeImport } from "../../mind/listening/backlog.ts";
import { readPaths } from "../../readers/read-paths.ts";
import { withHomeMind } from "../../run/daemon/at-rest.ts";
import { realWorld } from "../../run/real-world.ts";
import { loadConfig } from "../../settings/load.ts";
import { batchOf, nextResults } from "../../sources/files/exports.ts";
import { callDaemon, isRunning } from "../client.ts";
import { type FileFlags, readOptionsFrom } from "../file-flags.ts";
import { progressBar } from "../replay/progress.ts";
import { oneLine } from "../terminal.ts";

const throughDaemon = ({ events, earlier, more }: ImportPart) =>
  callDaemon<IngestCounts>("POST", "/api/import", { events: events.map(toWire), earlier: earlier.map(toWire), more });

export async function importFiles(paths: string[], flags: FileFlags & { json?: boolean }): Promise<void> {
  const card = paths.find((path) => /\.vcf$/i.test(path));
  if (card) throw new UsageError(`Contacts are followed, not imported. Run: insula config set contacts ${card}`);
  const config = loadConfig(process.env);
  const bar = progressBar(process.stderr);
  const options = readOptionsFrom({ tz: flags.tz ?? config.tz, dateOrder: flags.dateOrder ?? config.dateOrder });
  const findings = readPaths(paths, { ...options, onProgress: bar.stage("Importing") });
  const now = realWorld.now();
  const counts = { messages: 0, entries: 0, duplicates: 0, skipped: 0, passedOver: 0, pastKeeping: 0 };

  async function storeAll(store: (part: ImportPart) => Promise<IngestCounts>): Promise<void> {
    for (let more = true; more; ) {
      const { found, done } = await nextResults(findings);
      more = !done;
      const batch = batchOf(found, now);
      for (const result of found) {
        if ("event" in result) {
          const { type, at } = result.event;
          counts[type === "message" ? "messages" : type === "calendar" ? "entries" : "passedOver"] += 1;
          if (type === "message" && at < now - config.keepDays * DAY) counts.pastKeeping += 1;
          continue;
        }
        bar.clear();
        if ("skipped" in result) counts.skipped += 1;
        console.error(`insula: ${oneLine("skipped" in result ? `skipped ${result.skipped}` : result.warning)}`);
      }
      counts.duplicates += (await store({ ...batch, more })).duplicates;
    }
  }

  const running = await isRunning();
  const stored = running
    ? storeAll(throughDaemon)
    : withHomeMind(config, realWorld, (change) => storeAll((part) => change((moment) => takeImport(moment, part))));
  await stored.finally(bar.clear);

  if (flags.json) return console.log(JSON.stringify(counts));
  const { messages, entries, duplicates, passedOver, pastKeeping } = counts;
  const lines = [
    `Read ${counted(messages, "message")} and ${counted(entries, "calendar entry", "calendar entries")}.`,
    duplicates && `Insula had ${duplicates.toLocaleString("en")} of the messages already.`,
    passedOver && `Passed over ${counted(passedOver, "event")} of other kinds, which only /api/events takes.`,
    pastKeeping &&
      `Older than ${config.keepDays} days, and so dropped within the hour: ${counted(pastKeeping, "message")}. ` +
        'To keep more, run "insula config set keepDays DAYS".',
    running
      ? 'Insula is looking through them. "insula sources" shows how long that will take.'
      : 'Insula is not running. It will look through them after "insula start".',
  ];
  console.log(lines.filter(Boolean).join("\n"));
}
