import { expect, test } from "vitest";
import { SETTING_NAMES, SETTINGS } from "../all.ts";
import { settingsFrom } from "../load.ts";
import { OwnerSettings, withChanges } from "./owner-settings.ts";

const DANA = { owner: "dana", settings: "{}", sealed: null, keyId: null };
const operatorWith = (passed = {}) => new OwnerSettings(settingsFrom({ fleetKey: "k".repeat(32), ...passed }));
const configWith = (changes) => operatorWith().configOf(DANA, withChanges({}, changes));

test.each([
  { agent: "command" },
  { agentUrl: "/bin/true" },
  { agentCommand: "true" },
  { agentDirectory: "/tmp" },
  { sensors: { pending: "true" } },
  { sensors: { pending: { url: "https://example.com", everySeconds: 1 } } },
  { mcpServers: '{"a": {"url": "https://example.com"}}' },
  { ownerChannel: "imessage_self" },
  { imessageSelf: "+15555550123" },
  { imessage: "on" },
  { watchFolder: "/tmp" },
  { contacts: "/tmp/a.vcf" },
  { modelUrl: "https://example.com" },
  { modelPrice: "0/0" },
  { fleetAllow: "public" },
  { calendarUrl: [..."abcde"].map((name) => `https://example.com/${name}.ics`) },
  { aSettingOfNextYear: "on" },
])("an owner cannot set %j, and it reaches no worker if it is stored by hand", (changes) => {
  expect(() => configWith(changes)).toThrow(/^In a fleet, /);
  expect(() => operatorWith().configOf(DANA, changes)).toThrow(/^In a fleet, /);
});

test("an owner starts from the operator's preferences, and from none of their credentials, files or commands", () => {
  const own = {
    agent: "command",
    agentCommand: "true",
    watchFolder: "/tmp",
    modelKey: "k",
    ntfyUrl: "https://example.com/t",
  };
  const config = operatorWith({ ...own, dailyCapUsd: 2 }).configOf(DANA, {});
  const plain = settingsFrom({});
  for (const name of SETTING_NAMES.filter((name) => SETTINGS[name].secret || name in own))
    expect(config[name], name).toEqual(plain[name]);
  expect(config.dailyCapUsd).toBe(2);
});

test("credentials are stored encrypted, and open only with the operator's key, for that owner, unchanged", () => {
  const own = { tz: "UTC", imapUrl: ["imaps://dana:hunter2@mail.example.com"] };
  const stored = operatorWith().stored(DANA, own, "salt");
  expect(JSON.stringify(stored)).not.toMatch(/hunter2|example/);
  expect(operatorWith().read(stored)).toEqual(own);
  expect(() => operatorWith({ fleetKey: "x".repeat(32) }).read(stored)).toThrow(/not the key/);
  expect(() => operatorWith().read({ ...stored, owner: "eve" })).toThrow(/damaged/);
  expect(() => operatorWith().read({ ...stored, sealed: stored.sealed.slice(0, -6) })).toThrow(/damaged/);
});
