import { type Command, InvalidArgumentError, Option } from "commander";
import { Temporal } from "temporal-polyfill";
import { UsageError } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import { PROACTIVITIES, type Proactivity } from "../../mind/mind.ts";
import { EXAMPLE } from "../../run/example/owner.ts";
import { shipped } from "../../run/shipped.ts";
import { announce, type BudgetFlags, budgetFor, withBudgetFlags } from "../budget.ts";
import { extractorFolderIn } from "../extractor-folder.ts";
import { type FileFlags, readOptionsFrom, withFileFlags } from "../file-flags.ts";
import { printable } from "../terminal.ts";
import { progressBar } from "./progress.ts";

interface ReplayFlags extends FileFlags, Partial<BudgetFlags> {
  from?: string;
  until?: string;
  proactivity?: Proactivity;
  agent?: boolean;
  seed?: number;
  tick?: number;
  json?: boolean;
  html?: string;
  explain?: string | true;
}

const wholeNumber = (least: number) => (value: string) => {
  if (/^\d{1,15}$/.test(value) && Number(value) >= least) return Number(value);
  throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
};

/** A time with no offset, or a date alone, is in the owner's zone. */
function instantFlag(flag: string, value: string | undefined, zone: string): number | undefined {
  if (value === undefined) return undefined;
  try {
    const hasOffset = /\d[t ].*(?:z|[+-]\d\d(?::?\d\d)?)$/i.test(value);
    return (hasOffset ? Temporal.Instant.from(value) : Temporal.PlainDateTime.from(value).toZonedDateTime(zone))
      .epochMilliseconds;
  } catch (cause) {
    throw new UsageError(
      `${flag} is "${value}", which is not a time. Write it like 2026-03-16 or 2026-03-16T09:30:00-05:00.`,
      { cause },
    );
  }
}

async function run(paths: string[], flags: ReplayFlags): Promise<void> {
  const readOptions = readOptionsFrom(flags);
  const { zone } = readOptions;
  const span = { from: instantFlag("--from", flags.from, zone), until: instantFlag("--until", flags.until, zone) };
  const writePage = flags.html !== undefined && (await import("./html/file.ts")).pageFile(flags.html, paths);
  const [{ readPaths }, { replay }, { reportOf }] = await Promise.all([
    import("../../readers/read-paths.ts"),
    import("../../run/replay/replay.ts"),
    import("../../run/replay/replayed.ts"),
  ]);
  // A model in the settings or the environment is for the daemon. These files go to one only if this very call says so.
  const { cap = 0, model } = flags;
  const budget = model ? await budgetFor({ model, cap }, "both") : undefined;
  if (budget) announce(budget);
  const bar = progressBar(process.stderr);
  const replayed = await replay(readPaths(paths, { ...readOptions, onProgress: bar.stage("Reading") }), {
    ...span,
    zone,
    owner: flags.owner,
    proactivity: flags.proactivity,
    agent: flags.agent,
    budget,
    extractorFolder: extractorFolderIn(process.env),
    seed: flags.seed,
    tickMs: flags.tick && flags.tick * SECOND,
    explain: flags.explain === true ? undefined : flags.explain,
    onProgress: bar.stage("Replaying"),
    warn(line) {
      bar.clear();
      console.error(printable(line));
    },
  }).finally(bar.clear);

  if (writePage) {
    writePage((await import("./html/document.ts")).replayPage(replayed, { explain: flags.explain === true }));
    console.error(`Wrote ${printable(flags.html ?? "")}. It quotes your messages.`);
  }
  if (flags.json) return console.log(JSON.stringify(reportOf(replayed, { explain: flags.explain === true })));
  if (replayed.explained) return console.log((await import("./explanation.ts")).explanation(replayed));
  if (writePage) return console.log((await import("./summary.ts")).totals(replayed));
  console.log((await import("./timeline.ts")).timelineText(replayed, { explain: flags.explain === true }));
}

const withOutputFlags = (command: Command) =>
  command
    .option("--explain [id]", "show every decision or, given a message's id, why it said what it did about that one")
    .option("--html <file>", "write the timeline, the funnel and the drive chart as one page")
    .option("--json", "print one JSON object");

export function addReplayCommands(program: Command): void {
  const replay = program
    .command("replay")
    .description("show what Insula would have said about your mail, chats and calendars; nothing is sent or kept")
    .argument("<path...>", "files or folders");
  withBudgetFlags(
    withOutputFlags(withFileFlags(replay)),
    "let a model take its turns, and so read these files (default: the one in the settings)",
    1,
  )
    .option("--from <time>", "start here; what came before is history (default: the first event)")
    .option("--until <time>", "stop here (default: 48 hours after the last event)")
    .addOption(new Option("--proactivity <mode>", "how far noticing goes").choices(PROACTIVITIES).default("notice"))
    .option("--agent", "drive a pretend outside agent, and count its wakes")
    .option("--seed <number>", "the same input and seed give the same output", wholeNumber(0), 1)
    .option("--tick <seconds>", "also step at ticks this far apart, which never move a firing", wholeNumber(1))
    .action(run);

  withOutputFlags(program.command("demo").description("replay an invented week"))
    .addOption(new Option("--app", "open the app on that week").conflicts(["json", "explain", "html"]))
    .action(async ({ app, ...flags }: ReplayFlags & { app?: boolean }) => {
      if (app) return (await import("../app/demo.ts")).demoApp();
      await run([shipped(EXAMPLE.folder)], { ...flags, owner: EXAMPLE.owner, tz: EXAMPLE.zone });
    });
}
