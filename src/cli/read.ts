import { once } from "node:events";
import type { Command } from "commander";
import { type FileFlags, readOptionsFrom, withFileFlags } from "./file-flags.ts";
import { oneLine } from "./terminal.ts";

export function addReadCommand(program: Command): void {
  withFileFlags(program.command("read"))
    .description("show the messages and calendar entries that Insula reads in files")
    .argument("<path...>", "mail, chat exports or calendars, or folders of them")
    .option("--json", "print one event a line, as JSON")
    .action(read);
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
}

async function read(paths: string[], flags: FileFlags & { json?: boolean }): Promise<void> {
  const options = readOptionsFrom(flags);
  const [{ readPaths }, { toWire }, { eventsForOwner }, { listed, tally }] = await Promise.all([
    import("../readers/read-paths.ts"),
    import("../events/event.ts"),
    import("./as-known.ts"),
    import("./listing.ts"),
  ]);
  const asKnown = eventsForOwner(flags.owner);
  const counts = { message: 0, calendar: 0, other: 0, skipped: 0 };
  for await (const result of readPaths(paths, options)) {
    if ("warning" in result) {
      console.error(`insula: ${oneLine(result.warning)}`);
    } else if ("skipped" in result) {
      counts.skipped += 1;
      console.error(`insula: skipped ${oneLine(result.skipped)}`);
    } else {
      const event = asKnown(result.event);
      if (!event) continue;
      counts[event.type === "message" || event.type === "calendar" ? event.type : "other"] += 1;
      await print(flags.json ? JSON.stringify(toWire(event)) : listed(event, options.zone));
    }
  }
  if (!flags.json) await print(tally(counts, options.zone));
}
