import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { describe, UsageError } from "../../events/errors.ts";
import { SETTING_NAMES } from "../../settings/all.ts";
import { homeOf, makeHome } from "../../settings/home.ts";
import { givenSettings, loadConfig } from "../../settings/load.ts";
import { outlastingUpgrades } from "../homebrew.ts";

interface Installation {
  command: string[];
  /** A service starts with a bare PATH, on which an agent's command would not be found. */
  env: { INSULA_HOME: string; PATH: string; NODE_EXTRA_CA_CERTS?: string; NODE_USE_SYSTEM_CA?: string };
}

interface Service {
  path: string;
  text: string;
  turnOn: string[];
}

/** systemd reads % as a specifier even inside quotes. */
const quoted = (text: string) => JSON.stringify(text).replaceAll("%", "%%");

export const systemdUnit = ({ command, env }: Installation): Service => ({
  path: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd/user/insula.service"),
  text: `[Unit]
Description=Insula

[Service]
ExecStart=${command.map((word) => quoted(word).split("$").join("$$")).join(" ")}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join("\n")}
Restart=on-failure
RestartSec=5
# Status 2 is a wrong setting or a damaged store, which a restart does not mend.
RestartPreventExitStatus=2

[Install]
WantedBy=default.target
`,
  turnOn: ["systemctl --user daemon-reload", "systemctl --user enable --now insula", "loginctl enable-linger"],
});

const string = (text: string) => `<string>${text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</string>`;

export const launchdAgent = ({ command, env }: Installation): Service => ({
  path: join(homedir(), "Library/LaunchAgents/insula.plist"),
  text: `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>insula</string>
  <key>ProgramArguments</key><array>${[...command, "--launchd"].map(string).join("")}</array>
  <key>EnvironmentVariables</key>
  <dict>${Object.entries(env)
    .map(([name, value]) => `<key>${name}</key>${string(value)}`)
    .join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key>${string(join(env.INSULA_HOME, "insula.log"))}
</dict>
</plist>
`,
  turnOn: ["launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/insula.plist"],
});

function serviceHere(): Service {
  if (process.platform !== "linux" && process.platform !== "darwin")
    throw new UsageError('There is a service for Linux and macOS only. Have your own supervisor run "insula start".');
  const { home } = loadConfig(process.env);
  const script = realpathSync(process.argv[1] ?? "");
  if (script.includes("/_npx/"))
    throw new UsageError(
      "This copy is in npx's cache, which may be emptied. Install Insula with npm install -g first.",
    );
  // Node reads whom to trust as it starts, so no setting could stand in for these.
  const { PATH = "", NODE_EXTRA_CA_CERTS, NODE_USE_SYSTEM_CA } = process.env;
  return (process.platform === "darwin" ? launchdAgent : systemdUnit)({
    command: [process.execPath, script, "start"],
    env: {
      INSULA_HOME: home,
      PATH: outlastingUpgrades(PATH),
      ...(NODE_EXTRA_CA_CERTS && { NODE_EXTRA_CA_CERTS: resolve(NODE_EXTRA_CA_CERTS) }),
      ...(NODE_USE_SYSTEM_CA && { NODE_USE_SYSTEM_CA }),
    },
  });
}

export function writeService(): Service {
  const service = serviceHere();
  const { path, text } = service;
  makeHome(homeOf(process.env));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (cause) {
    throw new UsageError(`Cannot write ${path} (${describe(cause)}).`, { cause });
  }
  return service;
}

export function install({ print }: { print?: boolean }): void {
  if (print) {
    process.stdout.write(serviceHere().text);
    return;
  }
  const { path, turnOn } = writeService();
  console.log(`Wrote ${path}. To start it now and from now on:\n\n${turnOn.map((line) => `  ${line}`).join("\n")}`);
  const given = givenSettings(process.env);
  const unseen = SETTING_NAMES.filter((name) => given[name].from === "environment").map((name) => given[name].where);
  if (unseen.length > 0)
    console.log(`\nThe service will not see this shell's ${unseen.join(", ")}. Save each with "insula config set".`);
}
