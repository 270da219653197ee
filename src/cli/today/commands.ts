import type { Command } from "commander";

const today = () => import("./today.ts");
const care = () => import("./care.ts");
const instruct = () => import("./instruct.ts");

const JSON_FLAG = ["--json", "print JSON"] as const;

function addToday(program: Command): void {
  const command = program.command("today").description("see what waits for you, and deal with it");
  const onNote = (name: string, description: string) =>
    command.command(name).description(description).argument("<id>", "the letters and digits before a note");
  command
    .command("list", { isDefault: true })
    .description("show the notes, most urgent first, and the day's doses")
    .option(...JSON_FLAG)
    .action(async (flags) => (await today()).list(flags));
  onNote("done", "take a note off Today for good").action(async (id) => (await today()).choose(id, "done"));
  onNote("snooze", "have it come back later, and before it closes")
    .argument("[duration]", "like 30m, 4h or 2d (default: 1h)")
    .action(async (id, duration) => (await today()).choose(id, "snooze", duration));
  onNote("wrong", "say that it was not worth a word").action(async (id) => (await today()).choose(id, "wrong_call"));
  onNote("leave", "say nothing more of its sender")
    .option("--chat", "of its whole chat or mail thread instead")
    .action(async (id, flags) => (await today()).leave(id, flags));
}

function addCare(program: Command): void {
  const command = program.command("care").description("daily doses; one left unlogged for 45 minutes pushes once");
  const onItem = (name: string, description: string) =>
    command.command(name).description(description).argument("<name>", "its name, or enough of it");
  const SLOT = ["--slot <time>", "which dose (default: the nearest)"] as const;
  command
    .command("list", { isDefault: true })
    .description("show what is watched, and today's doses")
    .option(...JSON_FLAG)
    .action(async (flags) => (await care()).list(flags));
  command
    .command("add")
    .description("watch a daily dose")
    .argument("<name>", 'like "Miso\'s insulin"')
    .argument("<time...>", "like 08:00 20:00, or 8am 8pm")
    .option("--until <date>", "its last day, like 2026-03-16")
    .action(async (name, times, flags) => (await care()).add(name, times, flags));
  onItem("change", "change its times, name or last day")
    .argument("[time...]", "its new times")
    .option("--name <name>", "its new name")
    .option("--until <date>", "its last day, or never")
    .action(async (name, times, flags) => (await care()).change(name, times, flags));
  onItem("log", "record that a dose was given")
    .option(...SLOT)
    .action(async (name, flags) => (await care()).log(name, flags));
  onItem("skip", "record that a dose is left out on purpose")
    .option(...SLOT)
    .option("--correcting", "it was logged as given by mistake")
    .action(async (name, flags) => (await care()).log(name, { ...flags, skipped: true }));
  onItem("stop", "stop watching it").action(async (name) => (await care()).stop(name));
}

export function addTodayCommands(program: Command): void {
  addToday(program);
  addCare(program);
  program
    .command("instruct")
    .description("give a standing instruction in plain words or, with none, list them")
    .argument("[words...]", 'like "leave the soccer chat alone"')
    .option("--remove <id>", "remove one")
    .option(...JSON_FLAG)
    .action(async (words, flags) => (await instruct()).instruct(words, flags));
}
