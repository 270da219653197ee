import { cancel, intro, outro } from "@clack/prompts";
import { UsageError } from "../../events/errors.ts";
import { STEPS, USUAL_STEPS } from "../../set-up/answers.ts";
import { Cancelled } from "../../set-up/interview.ts";
import { WORK, type Work } from "../../set-up/steps.ts";
import { reloadDaemon } from "../client.ts";
import { applyToDaemon } from "./apply.ts";
import { InTerminal } from "./terminal.ts";

type Step = (typeof STEPS)[number];

export async function init(
  given: Map<string, string | undefined>,
  { only, yes }: { only?: Step[]; yes?: boolean },
): Promise<void> {
  const ask = new InTerminal(given, !yes && Boolean(process.stdin.isTTY && process.stdout.isTTY));
  if (!ask.live && !yes && ![...given.values()].some(Boolean))
    throw new UsageError('There is no terminal to ask in. Give the answers as flags: see "insula init --help".');
  let asService = false;
  const steps: Record<Step, Work[]> = {
    ...WORK,
    // It is started last, so that its first sync runs with the proactivity that was chosen.
    service: [
      async () => {
        asService = await ask.confirm("service", "Run Insula in the background, now and at every login?", false);
      },
    ],
  };

  const { home } = ask.config();
  intro("Set up Insula");
  ask.tell(`Each answer is checked, then saved in ${home}. You can stop at any point, and run this again.`);
  try {
    for (const name of only ? STEPS.filter((step) => only.includes(step)) : USUAL_STEPS) {
      for (const work of steps[name]) await ask.step(work);
    }
    outro(await applyToDaemon(ask, asService));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    await reloadDaemon();
    cancel("Stopped. The steps that you finished are saved.");
    process.exitCode = 130;
  }
}
