import { type Command, InvalidArgumentError, Option } from "commander";

const views = () => import("./views.ts");

const JSON_FLAG = ["--json", "print JSON"] as const;

function count(text: string): number {
  if (/^\d{1,4}$/.test(text) && Number(text) >= 1 && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 1000.");
}

export function addMindCommands(program: Command): void {
  program
    .command("chat")
    .description("talk with Insula: ask, instruct and correct")
    .argument("[message...]", "say one thing and leave (default: read lines until the input ends)")
    .option("--entry <id>", "talk inside a journal entry, to ask why")
    .action(async (words, flags) => (await import("./chat.ts")).chat(words, flags));

  const thoughts = program.command("thoughts").description("see what Insula did and why, and say if it was right");
  thoughts
    .command("list", { isDefault: true })
    .description("show the journal")
    .option("--limit <count>", "how many to show", count, 10)
    .option("--wakes", "list every turn instead, the silent ones too")
    .option(...JSON_FLAG)
    .action(async (flags) => (await views()).thoughts(flags));
  for (const verdict of ["right", "wrong"] as const) {
    thoughts
      .command(verdict)
      .description(`mark an entry as the ${verdict} call; the next wake reads it`)
      .argument("<id>")
      .action(async (id) => (await views()).judge(id, verdict));
  }

  program
    .command("spend")
    .description("show where the money went")
    .option("--days <count>", "how far back", count, 7)
    .option(...JSON_FLAG)
    .action(async (flags) => (await views()).spend(flags));

  const offers = program.command("offers").description("see what waits for your tap, and answer it");
  offers
    .command("list", { isDefault: true })
    .description("show the last offers")
    .option(...JSON_FLAG)
    .action(async (flags) => (await views()).offers(flags));
  for (const choice of ["accept", "decline"] as const) {
    offers
      .command(choice)
      .description(`${choice} an offer`)
      .argument("<id>")
      .action(async (id) => (await views()).answerOffer(id, choice));
  }

  const memory = program.command("memory").description("see what Insula remembers, and make it forget");
  memory
    .command("list", { isDefault: true })
    .description("show the state page and the memories, or search them")
    .argument("[words...]")
    .addOption(new Option("--kind <kind>", "only these").choices(["said", "learned", "intention"]))
    .option(...JSON_FLAG)
    .action(async (words, flags) => (await views()).memories(words, flags));
  memory
    .command("forget")
    .description("remove a memory for good")
    .argument("<id>")
    .action(async (id) => (await views()).forget(id));
}
