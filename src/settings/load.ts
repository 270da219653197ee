import { UsageError } from "../events/errors.ts";
import { type Config, SETTING_NAMES, SETTINGS, type SettingName } from "./all.ts";
import { type Env, fileIn, homeOf, readObject, writeObject } from "./home.ts";

/** A value as someone gave it, not yet checked. */
interface Given {
  value: unknown;
  from: "program" | "environment" | "file" | "default";
  /** What an error calls it. */
  where: string;
}

const plain = (name: string) => name.toLowerCase().replace(/^insula_|[-_]/g, "");
const isKeyOf = (name: SettingName, key: string) => [name, ...SETTINGS[name].env].map(plain).includes(plain(key));

/** Takes `quietHours`, `quiet-hours` or `INSULA_QUIET_HOURS`. */
export function settingNamed(typed: string, where = ""): SettingName {
  const name = SETTING_NAMES.find((one) => isKeyOf(one, typed));
  if (name) return name;
  const known = SETTING_NAMES.join(", ");
  throw new UsageError(`There is no setting ${JSON.stringify(typed.slice(0, 40))}${where}. The settings are ${known}.`);
}

/** Text as the file would hold it. Undefined when it is empty. */
export function asStored(name: SettingName, value: unknown): unknown {
  if (typeof value !== "string") return value ?? undefined;
  const text = value.trim();
  return text === "" ? undefined : (SETTINGS[name].fromText?.(text) ?? text);
}

type AllGiven = Record<SettingName, Given>;

/** A value that is empty or null is not given, and leaves the one below it standing. */
function layOver(given: AllGiven, name: SettingName, raw: unknown, from: Given["from"], where: string): void {
  const value = asStored(name, raw);
  if (value !== undefined || from === "default") given[name] = { value, from, where };
}

function defaults(): AllGiven {
  const given = {} as AllGiven;
  for (const name of SETTING_NAMES) {
    const { fallback, env } = SETTINGS[name];
    layOver(given, name, typeof fallback === "function" ? fallback() : fallback, "default", env[0]);
  }
  return given;
}

/** Each setting's value from the environment, else the home's files, else its default. */
export function givenSettings(env: Env, home = homeOf(env)): AllGiven {
  const given = defaults();
  for (const path of [fileIn(home, "settings"), fileIn(home, "secrets")]) {
    for (const [key, value] of Object.entries(readObject(path)))
      layOver(given, settingNamed(key, `, which ${path} names`), value, "file", `${key} in ${path}`);
  }
  for (const name of SETTING_NAMES) {
    for (const variable of SETTINGS[name].env.toReversed())
      layOver(given, name, env[variable], "environment", variable);
  }
  return given;
}

/** Throws a UsageError that names the setting, and shows its value unless that is a secret. */
export function checkedSetting<Name extends SettingName>(name: Name, given: Omit<Given, "from">): Config[Name] {
  const { schema, secret, expects } = SETTINGS[name];
  const { value, where } = given;
  let parsed: ReturnType<typeof schema.safeParse>;
  try {
    parsed = schema.safeParse(value);
  } catch (cause) {
    if (!(cause instanceof UsageError) || where === name) throw cause;
    throw new UsageError(`${where}: ${cause.message}`, { cause });
  }
  if (parsed.success) return parsed.data as Config[Name];
  const [issue] = parsed.error.issues;
  const shown = secret ? "not valid" : (JSON.stringify(value)?.slice(0, 80) ?? "not set");
  const problem = issue?.path.length ? `wrong at ${issue.path.join(".")} (${issue.message})` : shown;
  throw new UsageError(`${where} is ${problem}. Set it to ${expects}.`);
}

/** The settings that a program passes in, over the defaults. Throws a UsageError for the first wrong one. */
export function settingsFrom(passed: Record<string, unknown>, given = defaults()): Omit<Config, "home"> {
  for (const [key, raw] of Object.entries(passed)) layOver(given, settingNamed(key), raw, "program", key);
  const values = SETTING_NAMES.map((name) => [name, checkedSetting(name, given[name])]);
  return Object.fromEntries(values);
}

/** Some settings laid over those that are checked already. Far cheaper than checking them all again. */
export function withSettings(config: Config, passed: Partial<Record<SettingName, unknown>>): Config {
  const names = Object.keys(passed) as SettingName[];
  const values = names.map((name) => [name, checkedSetting(name, { value: passed[name], where: name })]);
  return { ...config, ...Object.fromEntries(values) };
}

export const loadConfig = (env: Env, passed: Record<string, unknown> = {}): Config => ({
  ...settingsFrom(passed, givenSettings(env)),
  home: homeOf(env),
});

/** The settings as they would be with this one saved, or with it unset for undefined. Nothing is written. */
export function configWith(env: Env, name: SettingName, value: unknown): Config {
  const given = givenSettings(env);
  if (given[name].from === "file") given[name] = defaults()[name];
  return { ...settingsFrom({ [name]: value }, given), home: homeOf(env) };
}

/** What the home's files hold for a setting, whatever the environment says. */
export function savedSetting(home: string, name: SettingName): unknown {
  const { value, from } = givenSettings({}, home)[name];
  return from === "file" ? value : undefined;
}

/** Saves all of the changes or, on a UsageError, none. Undefined unsets. A running daemon must be told to reload. */
export function saveSettings(home: string, changes: Partial<Record<SettingName, unknown>>): void {
  const files = { settings: readObject(fileIn(home, "settings")), secrets: readObject(fileIn(home, "secrets")) };
  const before = structuredClone(files);
  for (const name of Object.keys(changes) as SettingName[]) {
    const value = asStored(name, changes[name]);
    if (value !== undefined) checkedSetting(name, { value, where: name });
    for (const file of Object.values(files))
      for (const key of Object.keys(file)) if (isKeyOf(name, key)) delete file[key];
    if (value !== undefined) files[SETTINGS[name].secret ? "secrets" : "settings"][name] = value;
  }
  for (const file of ["secrets", "settings"] as const) {
    if (JSON.stringify(files[file]) !== JSON.stringify(before[file])) writeObject(fileIn(home, file), files[file]);
  }
}
