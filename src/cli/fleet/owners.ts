import { text } from "node:stream/consumers";
import { counted } from "../../events/counted.ts";
import { UsageError } from "../../events/errors.ts";
import { utc } from "../../events/time.ts";
import { silentLog } from "../../run/daemon/log.ts";
import { Fleet } from "../../run/fleet/fleet.ts";
import { Minds } from "../../run/fleet/minds.ts";
import { exportOwner, importOwner } from "../../run/fleet/moving.ts";
import { Owners } from "../../run/fleet/owners.ts";
import { rotateKey } from "../../run/fleet/rotation.ts";
import { realWorld } from "../../run/real-world.ts";
import { type Config, SETTINGS, type SettingName } from "../../settings/all.ts";
import type { OwnSettings } from "../../settings/fleet/owner-settings.ts";
import { loadConfig, settingNamed } from "../../settings/load.ts";
import { reportExport } from "../data/export.ts";
import { oneLine } from "../terminal.ts";

interface Flags {
  json?: boolean;
  tz?: string;
  proactivity?: string;
}

async function inFleet(work: (owners: Owners, fleet: Fleet, minds: Minds) => Promise<void>): Promise<void> {
  const fleet = new Fleet(loadConfig(process.env), { world: realWorld, log: silentLog });
  try {
    await fleet.prepare();
    const minds = await Minds.open(fleet, () => {});
    await work(new Owners(fleet, minds), fleet, minds);
  } finally {
    await fleet.close();
  }
}

const show = ({ json }: Flags, data: object, lines: (string | undefined)[]) =>
  console.log(json ? JSON.stringify(data) : lines.filter((line) => line !== undefined).join("\n"));

/** Takes `name=value` for each, or `name value` for one, as `insula config set` does. */
async function changesIn(words: string[], { tz, proactivity }: Flags): Promise<OwnSettings> {
  const changes: OwnSettings = { ...(tz !== undefined && { tz }), ...(proactivity !== undefined && { proactivity }) };
  for (const pair of words.length === 2 && !words[0]?.includes("=") ? [words.join("=")] : words) {
    const [, name, value] = /^([-\w]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new UsageError("Give each setting as name=value, like quietHours=23:00-06:00.");
    changes[settingNamed(name)] = value === "-" ? await text(process.stdin) : value;
  }
  return changes;
}

/** The receiver needs the secret that Insula made to sign with. One that was given is never shown. */
function signingSecret(config: Config, own: OwnSettings): string | undefined {
  if (config.agent === "webhook" && !own.agentSecret) return config.agentSecret;
  return config.replyUrl && !own.replySecret ? config.replySecret : undefined;
}

const signedWith = (secret?: string) => secret && `Their webhooks are signed with ${secret}`;

async function showAdded(owners: Owners, fleet: Fleet, added: Awaited<ReturnType<Owners["add"]>>, flags: Flags) {
  const { config, ...data } = added;
  const webhookSecret = signingSecret(config, fleet.settings.read(await owners.called(data.id)));
  show(flags, { ...data, webhookSecret }, [
    `Added ${oneLine(data.name)} (${data.id}), in ${config.tz}, with proactivity ${config.proactivity}.`,
    `Their token, which cannot be shown again: ${data.token}`,
    signedWith(webhookSecret),
  ]);
}

export async function add(name: string, pairs: string[], flags: Flags): Promise<void> {
  const changes = await changesIn(pairs, flags);
  await inFleet(async (owners, fleet) => {
    // Workers may run in other zones than this command, so the default is fixed here.
    const added = await owners.add(name, async () => ({ owner: [name], tz: fleet.config.tz, ...changes }));
    await showAdded(owners, fleet, added, flags);
  });
}

export async function importFrom(name: string, file: string, pairs: string[], flags: Flags): Promise<void> {
  const changes = await changesIn(pairs, flags);
  await inFleet(async (owners, fleet) => {
    const added = await importOwner(fleet, owners, name, file, changes);
    console.error(`Imported ${added.rows.toLocaleString("en-US")} rows.`);
    for (const line of added.leftOut) console.error(`Left out ${oneLine(line)}`);
    await showAdded(owners, fleet, added, flags);
  });
}

export const list = (flags: Flags) =>
  inFleet(async (owners, { config }) => {
    const items = (await owners.all()).map(({ owner: id, name, settings, dueAt }) => {
      const { tz = config.tz, proactivity = config.proactivity, agent = null } = JSON.parse(settings);
      return { id, name, tz, proactivity, agent, nextStep: utc(dueAt) };
    });
    const lines = items.map(({ id, name, tz, proactivity, agent }) =>
      `${id}  ${oneLine(name).padEnd(20)}  ${tz.padEnd(20)}  ${proactivity.padEnd(6)}  ${agent ?? ""}`.trimEnd(),
    );
    show(
      flags,
      { items },
      lines.length > 0 ? lines : ['There are no owners yet. Add one with "insula owners add NAME".'],
    );
  });

export async function set(name: string, pairs: string[], flags: Flags): Promise<void> {
  const changes = await changesIn(pairs, flags);
  await inFleet(async (owners, fleet) => {
    const { owner: id } = await owners.called(name);
    const config = await owners.set(id, changes);
    const own = fleet.settings.read(await owners.called(id));
    const shown = Object.entries(own).map(([key, value]) => [
      key,
      SETTINGS[key as SettingName].secret ? "(set)" : value,
    ]);
    const webhookSecret = signingSecret(config, own);
    show(flags, { id, settings: Object.fromEntries(shown), webhookSecret }, [
      ...shown.map(([key, value]) => oneLine(`${key}=${typeof value === "string" ? value : JSON.stringify(value)}`)),
      signedWith(webhookSecret),
    ]);
  });
}

export const rotateToken = (name: string, flags: Flags & { agent?: boolean }) =>
  inFleet(async (owners) => {
    const { owner: id } = await owners.called(name);
    const token = await owners.newToken(id, flags.agent ? "agent" : "owner");
    show(flags, { id, token }, [`The old one opens nothing now. The new one, which cannot be shown again: ${token}`]);
  });

export const moveToKey = ({ leaked = false, ...flags }: Flags & { leaked?: boolean }) =>
  inFleet(async (_, fleet, minds) => {
    const moved = await rotateKey(fleet, minds, { leaked });
    const resigned =
      'Their earlier buttons and Web Push have ended. "insula owners set NAME" shows the new secret of their webhooks.';
    show(flags, { moved }, [
      `Moved ${counted(moved, "owner")}. All are under INSULA_FLEET_KEY, so no process needs INSULA_FLEET_OLD_KEY now.`,
      leaked && moved > 0 ? resigned : undefined,
    ]);
  });

export const remove = (called: string, flags: Flags) =>
  inFleet(async (owners) => {
    const { owner: id, name } = await owners.called(called);
    await owners.remove(id);
    show(flags, { id, removed: true }, [`Removed ${oneLine(name)} and all of their data.`]);
  });

export const exportTo = (name: string, file: string | undefined, { withSecrets }: { withSecrets?: boolean }) =>
  inFleet(async (owners, fleet) =>
    reportExport(
      file,
      await exportOwner(fleet, await owners.called(name), { file, withSecrets, now: realWorld.now() }),
    ),
  );
