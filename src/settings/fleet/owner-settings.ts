import { devNull } from "node:os";
import { UsageError } from "../../events/errors.ts";
import { type Config, SETTINGS, type SettingName } from "../all.ts";
import { asStored, checkedSetting, settingsFrom, withSettings } from "../load.ts";
import { Keys } from "./keys.ts";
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
 * Add one only if no value of it can run a command, name a file, or connect other than through the mind's `Io`.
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

/** What an owner's row holds of their settings. */
export interface StoredSettings {
  owner: string;
  settings: string;
  sealed: string | null;
  keyId: string | null;
}

const SIGNING = ["buttonSecret", "pushSecret", "webhookSecret"];

/** `signing` holds the secrets that an earlier key gave. Phones, browsers and webhooks go on relying on them. */
type Secrets = OwnSettings & { signing?: Record<string, string> };

/** Turns what an owner has stored into their settings, and back. */
export class OwnerSettings {
  readonly keys: Keys;
  readonly #operator: Config;
  readonly #defaults: Config;

  constructor(operator: Config) {
    this.keys = new Keys(operator);
    this.#operator = operator;
    const inherited = Object.fromEntries(INHERITED.map((name) => [name, operator[name]]));
    // Nothing can be read or made below the null device, so an edge that wants a home fails.
    this.#defaults = { ...settingsFrom({}), ...inherited, home: devNull };
  }

  #secretsIn({ owner, sealed, keyId }: StoredSettings): Secrets {
    const secrets = sealed ? unsealed(sealed, this.keys.withId(keyId), owner) : {};
    if (secrets) return secrets;
    throw new UsageError("This owner's credentials are damaged. Restore their row from a backup, or remove the owner.");
  }

  #sealed(secrets: Secrets, { owner, keyId }: StoredSettings, salt: string): string | null {
    const hasAny = Object.values(secrets).some((value) => value !== undefined);
    return hasAny ? sealed(secrets, this.keys.withId(keyId), owner, salt) : null;
  }

  #signingSecret(row: StoredSettings, name: string): string {
    return (
      this.#secretsIn(row).signing?.[name] ?? derived(this.keys.withId(row.keyId), row.owner, name).toString("hex")
    );
  }

  read(row: StoredSettings): OwnSettings {
    const { signing: _, ...credentials } = this.#secretsIn(row);
    return { ...JSON.parse(row.settings), ...credentials };
  }

  /** The row with these settings, under the key that it has. */
  stored(row: StoredSettings, own: OwnSettings, salt: string): StoredSettings {
    const part = (secret: boolean) =>
      Object.fromEntries(
        Object.entries(own).filter(([name]) => Boolean(SETTINGS[name as SettingName].secret) === secret),
      );
    const next = { ...row, settings: JSON.stringify(part(false)), keyId: row.keyId ?? this.keys.id };
    return { ...next, sealed: this.#sealed({ ...part(true), signing: this.#secretsIn(row).signing }, next, salt) };
  }

  /** The row under the current key. It signs as before, unless an earlier key has `leaked`. */
  rotated(row: StoredSettings, leaked: boolean, salt: string): StoredSettings {
    const signing = leaked
      ? undefined
      : Object.fromEntries(SIGNING.map((name) => [name, this.#signingSecret(row, name)]));
    const next = { ...row, keyId: this.keys.id };
    return { ...next, sealed: this.#sealed({ ...this.#secretsIn(row), signing }, next, salt) };
  }

  isRotated(row: StoredSettings, leaked: boolean): boolean {
    return row.keyId === this.keys.id && !(leaked && this.#secretsIn(row).signing);
  }

  /** The one way to an owner's `Config`, so what is refused here reaches no worker, however it came to be stored. */
  configOf(row: StoredSettings, own = this.read(row)): Config {
    const names = Object.keys(own) as SettingName[];
    const unknown = names.find((name) => !isAnOwners(name));
    if (unknown) throw refusal(unknown, NOT_AN_OWNERS);
    const config = withSettings(this.#defaults, own);
    for (const name of names) {
      const objection = objectionTo(name, config);
      if (objection) throw refusal(name, objection);
    }
    const { publicUrl } = this.#operator;
    config.publicUrl = publicUrl && `${publicUrl.replace(/\/+$/, "")}/owners/${row.owner}`;
    config.madeSecret = (name) => this.#signingSecret(row, name);
    if (!config.replyUrl && config.agent !== "webhook") return config;
    const signing = `whsec_${Buffer.from(this.#signingSecret(row, "webhookSecret"), "hex").toString("base64")}`;
    config.replySecret ??= signing;
    if (config.agent === "webhook") config.agentSecret ??= signing;
    return config;
  }
}
