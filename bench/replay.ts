import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeMailbox } from "./mail.ts";

const SIZES = [5000, 50_000, 100_000];

// Each run is a process of its own, which reports its CPU time and peak memory as it exits.
const REPORTER = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const BARE_PARSE = `
  import { readFileSync } from "node:fs";
  import PostalMime from "postal-mime";
  const file = readFileSync(process.argv[1]);
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = file.indexOf("\\nFrom ", start);
    await PostalMime.parse(file.subarray(file.indexOf("\\n", start) + 1, end < 0 ? undefined : end));
  }`;

function measured(...args: string[]) {
  const run = spawnSync(process.execPath, ["--import", REPORTER, ...args], { encoding: "utf8", maxBuffer: 1 << 30 });
  if (run.status !== 0) throw new Error(`A benchmark run failed: ${run.stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(run.stderr.trim().split("\n").at(-1) ?? "");
  return { seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, peakMb: usage.maxRSS / 1024, output: run.stdout };
}

/** Replays generated mail through the built command line, beside a bare postal-mime parse of the same file. */
export async function benchReplay(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "insula-bench-"));
  try {
    for (const mails of SIZES) {
      const file = join(folder, "mail.mbox");
      writeMailbox(file, mails, 1);
      const owner = ["--owner", "Dana Whitlock", "--owner", "dana@example.com", "--tz", "America/Chicago"];
      const replay = measured("dist/cli.js", "replay", file, ...owner, "--json");
      const { messages, told } = JSON.parse(replay.output);
      const bare = mails === SIZES[0] ? measured("--input-type=module", "--eval", BARE_PARSE, file) : undefined;
      const beside = bare
        ? `; bare parse ${bare.seconds.toFixed(1)} s, so ${(replay.seconds / bare.seconds).toFixed(1)} times`
        : "";
      const megabytes = Math.round(statSync(file).size / 2 ** 20);
      console.log(
        `${messages} mails (${megabytes} MB), ${told.length} words: ${replay.seconds.toFixed(1)} s of CPU, peak ${Math.round(replay.peakMb)} MB${beside}`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
