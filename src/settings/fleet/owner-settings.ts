import { devNull } from "node:os";
import { UsageError } from "../../events/errors.ts";
import { type Config, SETTINGS, type SettingName } from "../all.ts";
import { asStored, checkedSetting, settingsFrom, withSettings } from "../load.ts";
import { derived, sealed, unsealed } from "./sealing.ts";

/** What one owner has set, as a settings file would hold it. */
export type OwnSettings = Partial<Record<SettingName, unknown>>;

// Each is polled as a job of its own, and a worker has only so many.
const MOST_OF_A_KIND = 4;
const QUICKEST_POLL_SECONDS = 10;

const any = () => undefined;
const few = (accounts: unknown[]) => accounts.length > MOST_OF_A_KIND && `may hold ${MOST_OF_A_KIND} at most`;

/**
 * All that an owner in a fleet may set, each with what it must not be. A setting that is not here is refused.
 * Add one only if no value of it can run a command, name a file, or connect other than through the mind's `Reach`.
 */
const MAY_SET: { [Name in SettingName]?: (value: Config[Name]) => string | false | undefined } = {
  owner: any,
  tz: any,
  proactivity: any,
  quietHours: any,
  name: any,
  dailyCapUsd: any,
  dailyWakes: any,
  drives: any,
  driveRules: any,
  seed: any,
  listen: any,
  keepDays: any,
  leaveOut: any,
  agent: (kind) => !["webhook", "openclaw", "letta"].includes(kind ?? "") && "must be webhook, openclaw or letta",
  agentUrl: (url) => !/^https?:\/\//i.test(url ?? "") && "must start with http:// or https://",
  agentId: any,
  agentSecret: any,
  shareLooseEnds: any,
  sensors(given) {
    const sensors = Object.values(given);
    if (sensors.some(({ command }) => command)) return "may poll addresses, and run no command";
    if (sensors.every(({ everySeconds }) => everySeconds >= QUICKEST_POLL_SECONDS)) return few(sensors);
    return `may be polled every ${QUICKEST_POLL_SECONDS} seconds at most`;
  },
  ownerChannel: (kind) =>
    !["push", "ntfy", "telegram", "twilio"].includes(kind) && "must be push, ntfy, telegram or twilio",
  silentNotes: any,
  ntfyUrl: any,
  telegramToken: any,
  telegramOwner: any,
  telegramUrl: any,
  twilioSid: any,
  twilioToken: any,
  twilioFrom: any,
  twilioTo: any,
  twilioUrl: any,
  replyUrl: any,
  replySecret: any,
  replySources: any,
  imapUrl: few,
  microsoftClientId: any,
  microsoftIssuer: any,
  beeperToken: any,
  beeperUrl: any,
  beeperReplies: any,
  calendarUrl: few,
};

/** Where the operator's value is each owner's default. No credential of the operator's is among them. */
const INHERITED = [
  "tz",
  "proactivity",
  "quietHours",
  "name",
  "dailyCapUsd",
  "dailyWakes",
  "drives",
  "driveRules",
  "keepDays",
  "pushServices",
  "microsoftClientId",
  "microsoftIssuer",
] as const;

export const isAnOwners = (name: SettingName): boolean => Object.hasOwn(MAY_SET, name);

const NOT_AN_OWNERS = "is not an owner's to set";

/** Why an owner cannot have this value, if they cannot. */
function objectionTo(name: SettingName, config: Config): string | undefined {
  const rule = MAY_SET[name] as ((value: unknown) => string | false | undefined) | undefined;
  return (rule ? rule(config[name]) : NOT_AN_OWNERS) || undefined;
}

const refusal = (name: string, objection: string) => new UsageError(`In a fleet, ${name} ${objection}.`);

/** Undefined or empty unsets. Throws a UsageError for a name that is not an owner's, or a value that is wrong. */
export function withChanges(own: OwnSettings, changes: OwnSettings): OwnSettings {
  const next = { ...own };
  for (const name of Object.keys(changes) as SettingName[]) {
    if (!isAnOwners(name)) throw refusal(name, NOT_AN_OWNERS);
    next[name] = asStored(name, changes[name]);
    if (next[name] === undefined) delete next[name];
    else checkedSetting(name, { value: next[name], where: name });
  }
  return next;
}

/** Turns what an owner has stored into their settings, and back. */
export class OwnerSettings {
  readonly #operator: Config;
  readonly #defaults: Config;

  constructor(operator: Config) {
    this.#operator = operator;
    const inherited = Object.fromEntries(INHERITED.map((name) => [name, operator[name]]));
    // Nothing can be read or made below the null device, so an edge that wants a home fails.
    this.#defaults = { ...settingsFrom({}), ...inherited, home: devNull };
  }

  read({ owner, settings, sealed }: { owner: string; settings: string; sealed: string | null }): OwnSettings {
    return { ...JSON.parse(settings), ...(sealed && unsealed(sealed, this.#operator.fleetKey, owner)) };
  }

  stored(owner: string, own: OwnSettings, salt: string): { settings: string; sealed: string | null } {
    const part = (secret: boolean) =>
      Object.entries(own).filter(([name]) => Boolean(SETTINGS[name as SettingName].secret) === secret);
    const secrets = part(true);
    return {
      settings: JSON.stringify(Object.fromEntries(part(false))),
      sealed: secrets.length > 0 ? sealed(Object.fromEntries(secrets), this.#operator.fleetKey, owner, salt) : null,
    };
  }

  /** The one way to an owner's `Config`, so what is refused here reaches no worker, however it came to be stored. */
  configOf(owner: string, own: OwnSettings): Config {
    const names = Object.keys(own) as SettingName[];
    const unknown = names.find((name) => !isAnOwners(name));
    if (unknown) throw refusal(unknown, NOT_AN_OWNERS);
    const config = withSettings(this.#defaults, own);
    for (const name of names) {
      const objection = objectionTo(name, config);
      if (objection) throw refusal(name, objection);
    }
    const { fleetKey, publicUrl } = this.#operator;
    config.publicUrl = publicUrl && `${publicUrl.replace(/\/+$/, "")}/owners/${owner}`;
    config.madeSecret = (name) => derived(fleetKey, owner, name).toString("hex");
    if (!config.replyUrl && config.agent !== "webhook") return config;
    const signing = `whsec_${derived(fleetKey, owner, "webhookSecret").toString("base64")}`;
    config.replySecret ??= signing;
    if (config.agent === "webhook") config.agentSecret ??= signing;
    return config;
  }
}
