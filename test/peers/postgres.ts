import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { findProgram } from "../../src/wire/program.ts";
import { freePort } from "./port.ts";

// Debian keeps the server's programs off the PATH.
const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const folders = [...versions.map((version) => join(DEBIAN, version, "bin")), process.env.PATH];

export const initdb = findProgram("initdb", { PATH: folders.join(delimiter) });

const idOfNobody = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));

export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url).on("error", () => {});
  try {
    await client.connect();
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A cluster of its own on loopback, in a scratch folder. `crash` stops it with no checkpoint, as a failure would. */
export async function realPostgres(settings: string[] = ["fsync=off"]) {
  if (!initdb) throw new Error("PostgreSQL is not installed. On Debian: apt-get install postgresql");
  const folder = mkdtempSync(join(tmpdir(), "insula-postgres-"));
  // It will not run as root.
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const how = { ...user, cwd: folder, env: {}, stdio: "ignore" } as const;
  execFileSync(
    initdb,
    ["-D", folder, "-U", "insula", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"],
    how,
  );

  const port = await freePort();
  const urlOf = (database: string) => `postgres://insula@127.0.0.1:${port}/${database}`;
  const all = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", ...settings];
  const args = ["-D", folder, ...all.flatMap((setting) => ["-c", setting])];
  const program = join(dirname(initdb), "postgres");
  let server: ChildProcess;

  async function start() {
    server = spawn(program, args, how);
    while (!(await query(urlOf("postgres"), "select 1").catch(() => {}))) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL ended with status ${server.exitCode} as it started.`);
      await sleep(50);
    }
  }

  async function crash() {
    if (server.exitCode === null && server.kill("SIGQUIT")) await once(server, "exit");
  }

  await start();
  return {
    urlOf,
    pid: () => server.pid ?? 0,
    start,
    crash,
    remove: () => crash().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}
