import { UsageError } from "../events/errors.ts";
import { type Config, SETTING_NAMES, SETTINGS, type SettingName } from "./all.ts";
import { type Env, fileIn, homeOf, readObject, writeObject } from "./home.ts";

/** A value as someone gave it, not yet checked. */
export interface Given {
  value: unknown;
  from: "environment" | "file" | "default";
  /** What an error calls it. */
  where: string;
}

const plain = (name: string) => name.toLowerCase().replace(/^insula_|[-_]/g, "");

/** Takes `quietHours`, `quiet-hours` or `INSULA_QUIET_HOURS`. */
export function settingNamed(typed: string, where = ""): SettingName {
  const name = SETTING_NAMES.find((one) => [one, ...SETTINGS[one].env].map(plain).includes(plain(typed)));
  if (name) return name;
  const known = SETTING_NAMES.join(", ");
  throw new UsageError(`There is no setting ${JSON.stringify(typed.slice(0, 40))}${where}. The settings are ${known}.`);
}

function asStored(name: SettingName, value: unknown): unknown {
  if (typeof value !== "string") return value ?? undefined;
  const text = value.trim();
  return text === "" ? undefined : (SETTINGS[name].fromText?.(text) ?? text);
}

/** Each setting's value from the environment, else the home's files, else its default. */
export function givenSettings(env: Env, home = homeOf(env)): Record<SettingName, Given> {
  const given = {} as Record<SettingName, Given>;
  const offer = (name: SettingName, raw: unknown, from: Given["from"], where: string) => {
    const value = asStored(name, raw);
    if (value !== undefined || from === "default") given[name] = { value, from, where };
  };
  for (const name of SETTING_NAMES) {
    const { fallback, env: names } = SETTINGS[name];
    offer(name, typeof fallback === "function" ? fallback() : fallback, "default", names[0]);
  }
  for (const path of [fileIn(home, "settings"), fileIn(home, "secrets")]) {
    for (const [key, value] of Object.entries(readObject(path)))
      offer(settingNamed(key, `, which ${path} names`), value, "file", `${key} in ${path}`);
  }
  for (const name of SETTING_NAMES) {
    for (const variable of SETTINGS[name].env.toReversed()) offer(name, env[variable], "environment", variable);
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

/** `overrides` stand above the environment. Throws a UsageError for the first wrong setting. */
export function loadConfig(env: Env, overrides: Record<string, unknown> = {}): Config {
  const home = homeOf(env);
  const given: Record<SettingName, Omit<Given, "from">> = givenSettings(env, home);
  for (const [key, raw] of Object.entries(overrides)) {
    const name = settingNamed(key);
    const value = asStored(name, raw);
    if (value !== undefined) given[name] = { value, where: key };
  }
  const values = SETTING_NAMES.map((name) => [name, checkedSetting(name, given[name])]);
  return { ...Object.fromEntries(values), home };
}

const isKeyOf = (name: SettingName, key: string) => [name, ...SETTINGS[name].env].map(plain).includes(plain(key));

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
