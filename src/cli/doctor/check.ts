import type { Config } from "../../settings/all.ts";

export interface Diagnosis {
  /** One or two words: "Store", "Agent". */
  about: string;
  /** Only `fail` makes the command fail. */
  verdict: "ok" | "warn" | "fail";
  /** What was found and, unless it is ok, how to mend it. */
  says: string;
}

/** Changes nothing, and sends nothing to the owner or an agent. What it throws is shown as a failure. */
export interface Check {
  about: string;
  run(config: Config): Promise<Omit<Diagnosis, "about">[]>;
}
