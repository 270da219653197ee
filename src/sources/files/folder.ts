import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { describe } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Listener, PollResult } from "../../mind/edges/listener.ts";
import { UnknownFormat } from "../../readers/input.ts";
import { readPaths } from "../../readers/read-paths.ts";
import type { ReadOptions, ReadResult } from "../../readers/result.ts";
import { failed } from "../source.ts";
import { fileFault, onChangeIn } from "./changes.ts";
import { batchOf, nextResults } from "./exports.ts";

// A file that changed this lately may still be being written.
const AT_REST_MS = 2 * SECOND;
const UNFINISHED = /\.(part|partial|crdownload|download|tmp)$|-(wal|shm)$/i;

/** A version is a digest of a file's name, size and time. */
interface Cursor {
  read: string[];
  reading?: { version: string; findings: number };
}

function filesIn(folder: string) {
  try {
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => !UNFINISHED.test(name) && !name.split(sep).some((part) => part.startsWith(".")))
      .sort()
      .flatMap((name) => {
        const path = join(folder, name);
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats?.isFile()) return [];
        return { path, changedAt: stats.mtimeMs, version: stableId(name, stats.size, stats.mtimeMs) };
      });
  } catch (cause) {
    throw fileFault(folder, cause);
  }
}

async function* findingsAfter(
  count: number,
  path: string,
  options: ReadOptions,
): AsyncGenerator<ReadResult | { problem: string }> {
  let passed = 0;
  try {
    for await (const result of readPaths([path], options)) if (++passed > count) yield result;
  } catch (error) {
    // An unzipped export has photos beside its chat.
    if (!(error instanceof UnknownFormat)) yield { problem: describe(error) };
  }
}

const unreadIn = (result: ReadResult | { problem: string }) =>
  "event" in result && result.event.type === "message" ? result.event.unread : undefined;

/** Reads each export once, and again when it changes. Nothing in the folder is moved or changed. */
export function watchedFolder(folder: string, options: ReadOptions): Listener {
  // Saves reading a long file from its start for each batch. The cursor alone is enough to go on from.
  let open: { at: string; findings: ReturnType<typeof findingsAfter> } | undefined;

  async function readOn(cursor: Cursor, now: number): Promise<PollResult> {
    const files = filesIn(folder);
    const known = new Set(cursor.read);
    const read = files.map(({ version }) => version).filter((version) => known.has(version));
    const unread = files.filter(({ version }) => !known.has(version));
    const ready = unread.filter(({ changedAt }) => Math.abs(now - changedAt) >= AT_REST_MS);
    const againInMs = ready.length < unread.length ? AT_REST_MS : undefined;
    const file = ready.find(({ version }) => version === cursor.reading?.version) ?? ready[0];
    if (!file) return { status: "heard", events: [], cursor: { read }, againInMs };

    const { version, path } = file;
    const before = cursor.reading?.version === version ? cursor.reading.findings : 0;
    const left = open;
    open = undefined;
    if (left?.at !== `${version} ${before}`) await left?.findings.return(undefined);
    const findings = left?.at === `${version} ${before}` ? left.findings : findingsAfter(before, path, options);
    const { found, done } = await nextResults(findings);
    const reading = { version, findings: before + found.length };
    if (!done) open = { at: `${version} ${reading.findings}`, findings };
    const unreadMail = found.map(unreadIn).find(Boolean);
    const problem =
      found.find((finding) => "problem" in finding)?.problem ??
      (unreadMail && `${path} holds a mail whose text was not read, because ${unreadMail}.`);
    return {
      status: "heard",
      ...batchOf(
        found.filter((finding) => "event" in finding),
        now,
      ),
      remaining: ready.length - (done ? 1 : 0),
      cursor: done ? { read: [...read, version] } : { read, reading },
      problem,
      againInMs,
    };
  }

  return {
    name: "watched folder",
    fingerprint: stableId(folder),
    gives: "exports",
    everyMs: MINUTE,
    limitMs: 10 * MINUTE,
    watch: (prompt, signal) => onChangeIn(folder, prompt, signal),
    poll: ({ cursor = { read: [] }, now }) => readOn(cursor as Cursor, now).catch(failed),
  };
}
