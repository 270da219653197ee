import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { inNewHome } from "../../../test/command-line.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { tryHttp } from "../../wire/http.ts";
import { localNetworkRemedy } from "../../wire/remedies.ts";
import { launchdAgent, systemdUnit } from "./service.ts";

test("a service takes odd paths as they are", () => {
  const installation = { command: ["/opt/R&D 100%/$node", "start"], env: { INSULA_HOME: "/a b", PATH: "/bin" } };
  expect(systemdUnit(installation).text).toContain('ExecStart="/opt/R&D 100%%/$$node" "start"');
  expect(launchdAgent(installation).text).toContain("<string>/opt/R&#38;D 100%/$node</string>");
});

test.each(["node", "node@22"])("the service's Node outlasts Homebrew's upgrade of %s", async (formula) => {
  const prefix = scratchFolder();
  const keg = (version) => join(prefix, "Cellar", formula, version);
  const link = join(prefix, "opt", formula);
  for (const folder of [join(keg("22.1.0_1"), "bin"), join(prefix, "opt")]) mkdirSync(folder, { recursive: true });
  const node = join(keg("22.1.0_1"), "bin/node");
  symlinkSync(process.execPath, node);
  symlinkSync(keg("22.1.0_1"), link);
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(`process.execPath=${JSON.stringify(node)}`)}`;
  const { insula } = inNewHome({ NODE_OPTIONS, PATH: `/bin:${keg("22.1.0_1")}/bin` });
  const { stdout } = await insula("service", "install", "--print");

  renameSync(keg("22.1.0_1"), keg("22.2.0"));
  rmSync(link);
  symlinkSync(keg("22.2.0"), link);
  expect(stdout).not.toContain("Cellar");
  expect(execFileSync(/[^">]+\/bin\/node/.exec(stdout)[0], ["-p", "1 + 1"], { encoding: "utf8" })).toBe("2\n");
});

test("the service trusts the authorities that the shell does, from any folder", async () => {
  const { insula } = inNewHome({ NODE_EXTRA_CA_CERTS: "authority.pem" });
  const { stdout } = await insula("service", "install", "--print");
  expect(/NODE_EXTRA_CA_CERTS(?:=|<\/key><string>)([^"<]+)/.exec(stdout)?.[1]).toBe(resolve("authority.pem"));
});

test("under launchd, a wrong setting ends the daemon with the one status that is not restarted", async () => {
  const { text } = launchdAgent({ command: ["node", "start"], env: { INSULA_HOME: "/home", PATH: "/bin" } });
  const words = [.../<array>(.*)<\/array>/.exec(text)[1].matchAll(/<string>(.*?)</g)].map(([, word]) => word);
  const { insula } = inNewHome({ INSULA_QUIET_HOURS: "late" });
  const stderr = expect.stringContaining("INSULA_QUIET_HOURS");
  expect(text).toContain("<key>SuccessfulExit</key><false/>");
  expect(await insula(...words.slice(1))).toMatchObject({ status: 0, stderr });
  expect(await insula("start")).toMatchObject({ status: 2, stderr });
});

test("on a Mac alone, no route to a host is explained by the Local Network permission", async ({ onTestFinished }) => {
  expect(localNetworkRemedy("EHOSTUNREACH", "linux")).toBeUndefined();
  expect(localNetworkRemedy("ECONNREFUSED", "darwin")).toBeUndefined();
  const platform = Object.getOwnPropertyDescriptor(process, "platform");
  onTestFinished(() => void Object.defineProperty(process, "platform", platform));
  Object.defineProperty(process, "platform", { value: "darwin" });
  const fetch = () => Promise.reject(new TypeError("fetch failed", { cause: { code: "EHOSTUNREACH" } }));
  expect(await tryHttp({ fetch, clock: () => 0 }, { url: "http://127.0.0.1/", limitMs: 1000 })).toMatchObject({
    status: "not-sent",
    detail: expect.stringContaining("Privacy & Security, Local Network"),
  });
});
