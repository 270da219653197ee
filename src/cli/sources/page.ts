import colors from "picocolors";
import { counted } from "../../events/counted.ts";
import { andTimeLeft, dateAndTime } from "../../events/time-in-words.ts";
import type { Sources } from "../../server/routes/sources.ts";
import { loadConfig } from "../../settings/load.ts";
import { callDaemon } from "../client.ts";
import { oneLine } from "../terminal.ts";

function stateOf({ heardAt, failures, detail, sync }: Sources["items"][number], zone: string): string {
  const heard = heardAt && `last read ${dateAndTime(Date.parse(heardAt), zone)}`;
  if (failures > 0) return `${colors.red("failing")}: ${oneLine(detail ?? "")}${heard ? `; ${heard}` : ""}`;
  if (sync)
    return `syncing: ${counted(sync.taken, "message")} read, ${sync.remaining.toLocaleString("en")} to go${andTimeLeft(sync.secondsLeft)}`;
  return heard || "not read yet";
}

export async function showSources({ json }: { json?: boolean }): Promise<void> {
  const sources = await callDaemon<Sources>("GET", "/api/sources");
  if (json) return console.log(JSON.stringify(sources));
  const { items, backlog, backlogSecondsLeft } = sources;
  const { tz } = loadConfig(process.env);
  const width = Math.max(...items.map(({ name }) => name.length));
  for (const item of items) console.log(`${oneLine(item.name).padEnd(width)}  ${stateOf(item, tz)}`);
  if (items.length === 0) console.log('Insula listens to nothing yet. Add a source with "insula init".');
  if (backlog > 0)
    console.log(
      `\nStill to be looked through for anything open: ${backlog.toLocaleString("en")}${andTimeLeft(backlogSecondsLeft)}.`,
    );
}
