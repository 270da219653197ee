import { SETTING_NAMES, SETTINGS, type SettingName } from "./all.ts";

function rowOf(name: SettingName): string {
  const { env, about, fallback, secret, needsRestart } = SETTINGS[name];
  const standard = typeof fallback === "function" ? "the machine's" : fallback ? `\`${fallback}\`` : "";
  const meaning = [about, secret && "A secret.", needsRestart && "Needs a restart."].filter(Boolean).join(" ");
  const cells = [`\`${name}\``, env.map((variable) => `\`${variable}\``).join(", "), standard, meaning];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** The docs' page, with its table of settings written afresh. */
export function withSettingsTable(page: string): string {
  const table = ["| Name | Variable | Default | Meaning |", "|---|---|---|---|", ...SETTING_NAMES.map(rowOf)];
  return page.replace(/^\| Name .*\n(?:\|.*\n)*/m, () => `${table.join("\n")}\n`);
}
