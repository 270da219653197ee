import { text as readAll } from "node:stream/consumers";
import colors from "picocolors";
import { describe, UsageError } from "../../events/errors.ts";
import { realWorld } from "../../run/real-world.ts";
import { SETTING_NAMES, SETTINGS, type SettingName } from "../../settings/all.ts";
import { fileIn, homeOf } from "../../settings/home.ts";
import {
  checkedSetting,
  givenSettings,
  loadConfig,
  savedSetting,
  saveSettings,
  settingNamed,
} from "../../settings/load.ts";
import { jsonOrText } from "../../settings/setting.ts";
import { reloadDaemon } from "../client.ts";
import { oneLine, printable } from "../terminal.ts";

const HIDDEN = "(set, and never shown)";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const shown = (name: SettingName, value: unknown) => (value !== undefined && SETTINGS[name].secret ? HIDDEN : value);
const asText = (value: unknown, indent?: number) =>
  typeof value === "string" ? value : JSON.stringify(value, null, indent);

/** `drives.social.maxMinutes` is a setting and a path inside it. */
function pathOf(typed: string): [SettingName, string[]] {
  const [name = "", ...path] = typed.split(".");
  return [settingNamed(name), path];
}

export function list({ json }: { json?: boolean }): void {
  const given = givenSettings(process.env);
  const rows = SETTING_NAMES.map((name) => ({
    name,
    from: given[name].from,
    value: shown(name, given[name].value) ?? null,
  }));
  const width = Math.max(...SETTING_NAMES.map((name) => name.length));
  const lines = rows.map(({ name, from, value }) => {
    const source = from === "default" ? "" : colors.dim(`  (${from === "file" ? "saved" : given[name].where})`);
    return `${name.padEnd(width)}  ${value === null ? colors.dim("-") : oneLine(asText(value), 70)}${source}`;
  });
  const footer = `Saved in ${fileIn(homeOf(process.env), "settings")}. Change one with "insula config set NAME VALUE".`;
  const byName = Object.fromEntries(rows.map(({ name, ...row }) => [name, row]));
  console.log(json ? JSON.stringify(byName) : [...lines, "", footer].join("\n"));
  // Shown first and checked after, since a wrong value is what one comes here to see.
  for (const name of SETTING_NAMES) checkedSetting(name, given[name]);
}

export function get(typed: string): void {
  const [name, path] = pathOf(typed);
  const given = givenSettings(process.env)[name];
  const inForce = checkedSetting(name, given);
  // A table of changes is shown with the defaults that it is laid over.
  let value = shown(name, isObject(inForce) && typeof given.value !== "string" ? inForce : given.value);
  for (const key of value === HIDDEN ? [] : path) {
    if (!isObject(value) || !Object.hasOwn(value, key)) throw new UsageError(`${name} holds no "${path.join(".")}".`);
    value = value[key];
  }
  if (value !== undefined) console.log(printable(asText(value, 2)));
}

function withValueAt(whole: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const { [key]: old, ...others } = isObject(whole) ? whole : {};
  const part = withValueAt(old, rest, value);
  if (part !== undefined) return { ...others, [key]: part };
  return Object.keys(others).length > 0 ? others : undefined;
}

/** Undefined unsets. */
export async function set(typed: string, given: string | undefined): Promise<void> {
  const [name, path] = pathOf(typed);
  const home = homeOf(process.env);
  const text = given === "-" ? await readAll(process.stdin) : given;
  const value = path.length === 0 ? text : withValueAt(savedSetting(home, name), path, text && jsonOrText(text));
  const { checkChange } = await import("./fit.ts");
  const standing = await checkChange(name, value);
  saveSettings(home, { [name]: value });

  const { from, where } = givenSettings(process.env)[name];
  if (from === "environment") console.error(`insula: ${where} is set in the environment, and stands above the file.`);
  if (standing) {
    console.error(`insula: Insula cannot use its settings until this is mended too. ${standing}`);
    return console.log("Saved.");
  }
  if (SETTINGS[name].needsRestart) return console.log("Saved. It takes effect at the next start.");
  const reloaded = await reloadDaemon().catch((error) => {
    console.error(`insula: the running daemon keeps its old settings. ${describe(error)}`);
    return undefined;
  });
  if (reloaded === false && name === "leaveOut")
    await (await import("../../run/daemon/at-rest.ts")).leaveOutAtRest(loadConfig(process.env), realWorld);
  console.log(reloaded ? "Saved, and the running daemon has taken it up." : "Saved.");
}
