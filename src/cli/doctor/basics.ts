import { statSync } from "node:fs";
import { checkStore } from "../../run/home/home-store.ts";
import { fileIn } from "../../settings/home.ts";
import { callDaemon, findDaemon, reachDaemon } from "../client.ts";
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
    if (bytes === undefined) return [{ verdict: "ok", says: "SQLite works. The first start makes the store." }];
    // Until its first checkpoint, a new store is almost all in the write-ahead log.
    const logBytes = statSync(`${fileIn(home, "store")}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    return [{ verdict: "ok", says: `Sound, ${((bytes + logBytes) / 1e6).toFixed(1)} MB on disk.` }];
  },
};

async function health(): ReturnType<Check["run"]> {
  const response = await reachDaemon("/healthz");
  const { ok, problem } = (await response.json().catch(() => ({}))) as { ok?: boolean; problem?: string };
  const { url } = findDaemon();
  if (ok) return [{ verdict: "ok", says: `Running at ${url}.` }];
  return [{ verdict: "fail", says: problem ?? `What answers at ${url} is not Insula. Check INSULA_PORT.` }];
}

export const daemon: Check = {
  about: "Daemon",
  async run() {
    await callDaemon("GET", "/api/messages?limit=1");
    return health();
  },
};

/** The operator's token opens no owner's route. The server is healthy only while it has its database. */
export const fleetServer: Check = { about: "Server", run: health };
