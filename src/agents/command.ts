import { MINUTE } from "../events/time.ts";
import type { Agent } from "../mind/edges/agent.ts";
import { runProgram } from "../wire/program.ts";
import { answerIn } from "./answer.ts";
import type { Io } from "./io.ts";

// Leaves time to stop it inside the ten minutes that a wake may take.
const LIMIT_MS = 9.5 * MINUTE;

interface CommandSettings {
  command: readonly string[];
  directory?: string;
  /** Added to its environment at each wake. */
  variables?: () => NodeJS.ProcessEnv;
}

/** Runs a program for each wake, with the prompt on its standard input. */
export function commandAgent({ command, directory, variables }: CommandSettings, { env, signal }: Io): Agent {
  return {
    async wake({ id, signals, prompt }) {
      const { output, complaint, ...attempt } = await runProgram({
        command,
        directory,
        env: {
          ...env,
          ...variables?.(),
          INSULA_WAKE_ID: id,
          INSULA_WAKE_SIGNALS: signals.map((one) => one.signal).join(","),
        },
        input: `${prompt}\n`,
        limitMs: LIMIT_MS,
        signal,
      });
      const answer = answerIn(output);
      const costUsd = answer?.total_cost_usd;
      if (attempt.status !== "sent") return { ...attempt, costUsd };
      // A turn that could not run is the agent's failure, to be backed off from. As an error it would wake it again.
      if (answer?.is_error) return { status: "unconfirmed", detail: "it said that its turn failed", costUsd };
      return { status: "sent", outcome: answer?.outcome, reply: answer ? answer.result : output?.trim(), costUsd };
    },
  };
}
