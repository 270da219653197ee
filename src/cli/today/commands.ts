import type { Command } from "commander";

const today = () => import("./today.ts");
const looseEnds = () => import("./loose-ends.ts");
const care = () => import("./care.ts");
const instruct = () => import("./instruct.ts");

const JSON_FLAG = ["--json", "print JSON"] as const;

const DURATION = ["[duration]", "like 30m, 4h or 2d (default: 1h)"] as const;

const addUndo = (command: Command) =>
  command
    .command("undo")
    .description("take back a done, snooze, wrong call or change of date")
    .argument("[id]", "of which one (default: the last that you changed)")
    .action(async (id) => (await today()).undo(id));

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
    .argument(...DURATION)
    .action(async (id, duration) => (await today()).choose(id, "snooze", duration));
  onNote("wrong", "say that it was not worth a word").action(async (id) => (await today()).choose(id, "wrong_call"));
  onNote("leave", "say nothing more of its sender")
    .option("--chat", "of its whole chat or mail thread instead")
    .action(async (id, flags) => (await today()).leave(id, flags));
  addUndo(command);
}

function addLooseEnds(program: Command): void {
  const command = program.command("loose-ends").description("see all that is open, told or not, and deal with it");
  const onEnd = (name: string, description: string) =>
    command.command(name).description(description).argument("<id>", "the letters and digits before a loose end");
  command
    .command("list", { isDefault: true })
    .description("show what is for you to do and what you wait for, soonest first")
    .option("--search <words>", "only those with all of these words")
    .option(...JSON_FLAG)
    .action(async (flags) => (await looseEnds()).list(flags));
  onEnd("show", "show its messages").action(async (id) => (await looseEnds()).show(id));
  onEnd("done", "close it").action(async (id) => (await looseEnds()).choose(id, "done"));
  onEnd("snooze", "set it aside for a while")
    .argument(...DURATION)
    .action(async (id, duration) => (await looseEnds()).choose(id, "snooze", duration));
  onEnd("wrong", "drop it as a wrong call, and learn from that").action(async (id) =>
    (await looseEnds()).choose(id, "wrong_call"),
  );
  onEnd("date", "change its date")
    .argument("<date>", "like 2026-03-16")
    .argument("[time]", "like 15:00 or 3pm")
    .action(async (id, date, time) => (await looseEnds()).changeDate(id, date, time));
  addUndo(command);
  command
    .command("missed")
    .description("say that Insula should have caught a message")
    .argument("<words...>", "the message's id, or words that only it has")
    .action(async (words) => (await looseEnds()).missed(words.join(" ")));
  command
    .command("learned")
    .description("list what your wrong calls and misses have taught")
    .option("--remove <id>", "unlearn one")
    .option(...JSON_FLAG)
    .action(async (flags) => (await looseEnds()).learned(flags));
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
  onItem("undo", "take back a log or a skip")
    .option("--slot <time>", "which dose (default: the last that was logged)")
    .action(async (name, flags) => (await care()).undo(name, flags));
  onItem("stop", "stop watching it").action(async (name) => (await care()).stop(name));
}

export function addTodayCommands(program: Command): void {
  addToday(program);
  addLooseEnds(program);
  addCare(program);
  program
    .command("instruct")
    .description("give an instruction or set a reminder in plain words or, with none, list them")
    .argument("[words...]", 'like "mute work after 6pm" or "remind me Friday at 9 to call the garage"')
    .option("--remove <id>", "remove one")
    .option(...JSON_FLAG)
    .action(async (words, flags) => (await instruct()).instruct(words, flags));
}
