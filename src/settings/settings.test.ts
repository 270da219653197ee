import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/stand-ins.ts";
import { loadConfig, saveSettings } from "./load.ts";
import { withSettingsTable } from "./table.ts";

function load(env, file = "") {
  const home = scratchFolder();
  writeFileSync(join(home, "settings.json"), file);
  return loadConfig({ INSULA_HOME: home, ...env });
}

test("the environment stands over the file, and the file over the defaults", () => {
  const file = '\uFEFF{\r\n"port": "8000", "dailyWakes": 5, "quiet-hours": "off", "owner": ["Dana"]}\r\n';
  const env = { INSULA_DAILY_WAKES: " 9 ", INSULA_PORT: "", EDWARD_PROACTIVITY: "Shadow" };
  expect(load(env, file)).toMatchObject({
    host: "127.0.0.1",
    port: 8000,
    dailyWakes: 9,
    quietHours: null,
    owner: ["Dana"],
    proactivity: "shadow",
  });
  expect(load({ ...env, INSULA_PROACTIVITY: "notice" }).proactivity).toBe("notice");
});

test.each([
  ["INSULA_PORT", "http"],
  ["INSULA_HOST", "localhost:7770"],
  ["INSULA_TZ", "Mars/Olympus"],
  ["INSULA_QUIET_HOURS", "10pm-7am"],
  ["INSULA_PROACTIVITY", "on"],
  ["INSULA_DAILY_WAKES", "-1"],
  ["INSULA_DRIVES", '{"social": {"maxMinutes": 0}}'],
])("a wrong %s names itself", (name, value) => {
  expect(() => load({ [name]: value })).toThrow(name);
});

test("a wrong file says where, and quotes no secret", () => {
  expect(() => load({}, '{"prot": 1}')).toThrow(/no setting "prot".*settings\.json/);
  expect(() => load({}, '{\n"token": "hunter2",\n}')).toThrow(/^(?!.*hunter2).*not valid JSON at line 3/);
  expect(() => load({ INSULA_TOKEN: "hunter2 x" })).toThrow(/^INSULA_TOKEN(?!.*hunter2)/);
});

test("changes are saved together or not at all, and can mend a wrong value", () => {
  const home = scratchFolder();
  writeFileSync(join(home, "settings.json"), '{"quiet-hours": "never"}');
  expect(() => saveSettings(home, { port: "1", tz: "Nowhere" })).toThrow("tz");
  saveSettings(home, { quietHours: "23:00-06:30" });
  expect(loadConfig({ INSULA_HOME: home })).toMatchObject({ port: 7770, quietHours: { start: 1380, end: 390 } });
});

test("the docs' table of settings is up to date (npm run docs)", () => {
  const cells = (page) => page.replace(/ +\|/g, "|").replace(/^\|[-| ]+$/m, "");
  const page = readFileSync("docs/settings.md", "utf8");
  expect(cells(page)).toBe(cells(withSettingsTable(page)));
});
