import { type Command, Option } from "commander";
import { ANSWERS, STEPS } from "../../set-up/answers.ts";

// Other users can read a command line, so these can come from the environment too.
const SECRETS = /password|token|key|^calendar$|^ntfy-url$/;

export function addInitCommand(program: Command): void {
  const command = program
    .command("init")
    .description("set Insula up: your mail, your calendar and your phone")
    .addOption(new Option("--only <step...>", "do just these steps").choices(STEPS))
    .option("-y, --yes", "ask nothing: take the flags, and skip or default the rest");
  const options = Object.entries(ANSWERS).map(([flag, about]) => {
    const option = new Option(`--${flag} <answer>`, about);
    command.addOption(
      SECRETS.test(flag) ? option.env(`INSULA_INIT_${flag.toUpperCase().replaceAll("-", "_")}`) : option,
    );
    return option;
  });
  command.action(async (flags) => {
    const given = new Map(options.map((option) => [option.name(), flags[option.attributeName()]]));
    await (await import("./init.ts")).init(given, flags);
  });
}
