import { statSync } from "node:fs";
import { checkStore } from "../../run/daemon/home-store.ts";
import { fileIn } from "../../settings/home.ts";
import { callDaemon, findDaemon, reachDaemon } from "../daemon/client.ts";
import type { Check } from "./check.ts";

const PRIVATE = ["token", "secrets", "agentTokens", "pushSecret", "store"] as const;

export const privacy: Check = {
  about: "Privacy",
  async run({ home, host }) {
    const open = PRIVATE.map((file) => fileIn(home, file)).filter(
      (path) => process.platform !== "win32" && (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
    );
    if (open.length > 0)
      return [{ verdict: "fail", says: `Other users can read these. Run: chmod 600 ${open.join(" ")}` }];
    if (["127.0.0.1", "::1", "localhost"].includes(host))
      return [{ verdict: "ok", says: "Only you can read its files, and only this machine can reach it." }];
    return [
      { verdict: "warn", says: `It listens on ${host} in plain HTTP. Keep it behind HTTPS or a private network.` },
    ];
  },
};

export const store: Check = {
  about: "Store",
  async run({ home }) {
    const bytes = await checkStore(home);
    const says =
      bytes === undefined ? "SQLite works. The first start makes the store." : `Sound, ${(bytes / 1e6).toFixed(1)} MB.`;
    return [{ verdict: "ok", says }];
  },
};

export const daemon: Check = {
  about: "Daemon",
  async run() {
    await callDaemon("GET", "/api/messages?limit=1");
    const { problem } = (await (await reachDaemon("/healthz")).json()) as { problem?: string };
    return [problem ? { verdict: "fail", says: problem } : { verdict: "ok", says: `Running at ${findDaemon().url}.` }];
  },
};
