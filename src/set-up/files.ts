import { counted } from "../events/counted.ts";
import { UsageError } from "../events/errors.ts";
import { pollOnce } from "../mind/listening/polls.ts";
import { NO_SOURCES, sourcesFrom } from "../run/daemon/source-edges.ts";
import type { Config } from "../settings/all.ts";
import type { Interview } from "./interview.ts";

/** Reads a source on this machine once, and keeps nothing of it. */
export async function tryFile(ask: Interview, source: Partial<Config>): Promise<string> {
  const said = [];
  for (const listener of await sourcesFrom({ ...ask.config(), ...NO_SOURCES, ...source }, ask.io)) {
    const result = await ask.while("Opening it", () => pollOnce(listener, undefined, ask.world.now()));
    if (result.status === "failed") throw new UsageError(`The ${listener.name} cannot be read: ${result.detail}.`);
    const holds = result.contacts ? `names ${counted(result.contacts.length, "person", "people")}` : "can be read";
    said.push(`The ${listener.name} ${holds}.`);
  }
  return said.join(" ");
}

async function addFile(ask: Interview, name: "imessage" | "watchFolder" | "contacts", value: string): Promise<void> {
  const found = await tryFile(ask, { [name]: ask.config({ [name]: value })[name] });
  await ask.save({ [name]: value });
  ask.good(found);
}

export async function messages(ask: Interview): Promise<void> {
  if (!ask.has("imessage") && (process.platform !== "darwin" || ask.config().imessage || !ask.live)) return;
  if (!(await ask.confirm("imessage", "Listen to Messages on this Mac?", false)))
    return ask.save({ imessage: undefined });
  ask.tell(
    "That needs Full Disk Access. In System Settings, Privacy & Security, Full Disk Access, add your terminal and " +
      `${process.execPath} (press ⌘⇧G there to type a path). A terminal must be restarted after that.`,
  );
  await addFile(ask, "imessage", ask.config().imessage ?? "on");
}

export async function folder(ask: Interview): Promise<void> {
  const path = await ask.setting("watchFolder", {
    flag: "watch-folder",
    message: "The folder's path, on the machine that Insula runs on",
    about: "Each export of mail or a chat that is saved there is read.",
    otherwise: ask.config().watchFolder,
  });
  await addFile(ask, "watchFolder", path);
}

export async function contacts(ask: Interview): Promise<void> {
  const path = await ask.setting("contacts", {
    flag: "contacts",
    message: "The path of a .vcf file, on the machine that Insula runs on",
    about: "By it, one person's numbers and addresses are known as theirs.",
    otherwise: ask.config().contacts,
  });
  await addFile(ask, "contacts", path);
}
