import { type Job, type Lanes, lineOf } from "../mind/edges/lanes.ts";

export interface LocalLanes extends Lanes {
  readonly busy: boolean;
  /** Resolves once every job has run, those queued meanwhile too. */
  drained(): Promise<void>;
}

/** The lanes in this process. A job that rejects goes to `failed`, and its lane goes on. */
export function localLanes(run: (job: Job) => Promise<void>, failed: (error: unknown, job: Job) => void): LocalLanes {
  const tails = new Map<string, Promise<void>>();
  const queued = new Set<string>();
  return {
    queue(job) {
      const name = `${job.key} ${job.tried}`;
      if (queued.has(name)) return;
      queued.add(name);
      const line = lineOf(job);
      const tail: Promise<void> = (tails.get(line) ?? Promise.resolve())
        .then(() => run(job))
        .catch((error: unknown) => failed(error, job))
        .finally(() => {
          queued.delete(name);
          if (tails.get(line) === tail) tails.delete(line);
        });
      tails.set(line, tail);
    },
    get busy() {
      return queued.size > 0;
    },
    async drained() {
      while (queued.size > 0) await Promise.all(tails.values());
    },
  };
}
