import { type Command, InvalidArgumentError } from "commander";

const steering = () => import("./steering.ts");
const config = () => import("./config.ts");
const service = () => import("./service.ts");

const JSON_FLAG = ["--json", "print JSON"] as const;

function positive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

function addSteering(program: Command): void {
  program
    .command("status")
    .description("show the drives, the next wake, and why the last one happened")
    .option(...JSON_FLAG)
    .action(async (flags) => (await steering()).status(flags));

  program
    .command("history")
    .description("show the last signals, and what came of each")
    .argument("[signal]", "one drive's name (default: all)")
    .option("--limit <count>", "how many to show", positive, 20)
    .option(...JSON_FLAG)
    .action(async (signal, flags) => (await steering()).history(signal, flags));

  program
    .command("quiet")
    .description("hold every signal for a while")
    .argument("<duration>", "like 90m, 2h or 1d; a bare number is hours, and off ends it")
    .option(...JSON_FLAG)
    .action(async (duration, flags) => (await steering()).quiet(duration, flags));

  program
    .command("boost")
    .description("add pressure to a drive, which fires at 1")
    .argument("<signal>", "a drive's name")
    .argument("[amount]", "the pressure to add (default: 0.4)", positive)
    .option(...JSON_FLAG)
    .action(async (signal, amount, flags) => (await steering()).boost(signal, amount, flags));

  program
    .command("wake")
    .description("wake the agent now, or Insula's own model if no agent is connected")
    .argument("[about...]", "why, in words for its prompt")
    .option(...JSON_FLAG)
    .action(async (about: string[], flags) => (await steering()).wake(about.join(" ").trim(), flags));

  const drives = program.command("drives").description("move the drives' state in or out, as interoception.json");
  drives
    .command("import")
    .description("take pressures, counts and quiet mode from a file")
    .argument("<file>")
    .action(async (file) => (await steering()).importDrives(file));
  drives
    .command("export")
    .description("write the drives' state")
    .argument("[file]", "(default: standard output)")
    .action(async (file) => (await steering()).exportDrives(file));
}

function addConfig(program: Command): void {
  const settings = program.command("config").description("see and change the settings");
  settings
    .command("list", { isDefault: true })
    .description("show every setting, and where its value comes from")
    .option(...JSON_FLAG)
    .action(async (flags) => (await config()).list(flags));
  settings
    .command("get")
    .description("print one setting")
    .argument("<name>", "like quietHours or drives.social")
    .action(async (name) => (await config()).get(name));
  settings
    .command("set")
    .description("save a setting; a running daemon takes it up at once")
    .argument("<name>", "like quietHours or drives.social.maxMinutes")
    .argument("<value>", "- reads it from standard input, which keeps a secret out of the shell's history")
    .action(async (name, value) => (await config()).set(name, value));
  settings
    .command("unset")
    .description("go back to a setting's default")
    .argument("<name>")
    .action(async (name) => (await config()).set(name, undefined));
}

/** Each spares memory that V8 takes for speed, and that a daemon which mostly idles never gives back. */
const KEEP_SMALL = [
  // Loading would grow the young generation.
  "--semi-space-growth-factor=1",
  // The heap would keep the size that a first sync gave it, which is 11 MB more.
  "--optimize-for-size",
  // Lukewarm code would be compiled. Hot code still is.
  "--no-sparkplug",
  // Optimising fetch's HTTP parser leaves up to 10 MB with the allocator.
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
];

export function addDaemonCommands(program: Command): void {
  program
    .command("start")
    .description("run the daemon, until it is stopped")
    .option("--launchd", "exit with 0 on a wrong setting, since launchd restarts after any other status")
    .action(async (flags) => {
      (await import("node:v8")).setFlagsFromString(KEEP_SMALL.join(" "));
      await (await import("./start.ts")).start(flags);
    });

  addSteering(program);
  addConfig(program);

  program
    .command("mcp")
    .description("serve the running daemon's tools over standard input and output")
    .action(async () => (await import("./mcp.ts")).mcp());

  const unit = program.command("service").description("run the daemon at login, under systemd or launchd");
  unit
    .command("install")
    .description("write the user unit or launch agent, and say how to turn it on")
    .option("--print", "show the file, and write nothing")
    .action(async (flags) => (await service()).install(flags));

  program
    .command("doctor")
    .description("check the set-up, and say how to mend what is wrong")
    .option(...JSON_FLAG)
    .action(async (flags) => (await import("../doctor/doctor.ts")).doctor(flags));
}
