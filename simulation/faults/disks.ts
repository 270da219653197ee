import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Installed, inScratchFolder, texts, until } from "./installed.ts";
import { receiver } from "./kills.ts";

const NOBODY = 65534;
const PAGE = 4096;
export const isRoot = process.getuid?.() === 0;

/** Each of these gives back what the owner was told. */
type Trial = () => Promise<string[]>;

const withInsula = (insula: Installed, work: (insula: Installed) => Promise<string[]>) =>
  work(insula).finally(() => insula.kill());

/** A home on a file system of 16 MB. `fill` leaves it so many bytes, and `free` gives the room back. */
const onSmallDisk = (
  work: (insula: Installed, disk: { fill(leftBytes?: number): void; free(): void; log: number }) => Promise<string[]>,
  settings?: Record<string, string>,
) =>
  inScratchFolder(async (folder) => {
    execFileSync("mount", ["-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]);
    const [ballast, log] = [join(folder, "ballast"), openSync(join(folder, "log"), "a")];
    function fill(leftBytes = 0) {
      assert.throws(() => writeFileSync(ballast, Buffer.alloc(17 << 20)), { code: "ENOSPC" });
      truncateSync(ballast, statSync(ballast).size - leftBytes);
    }
    const disk = { fill, free: () => rmSync(ballast), log };
    return withInsula(new Installed(join(folder, "home"), { settings }), (insula) => work(insula, disk)).finally(() => {
      closeSync(log);
      execFileSync("umount", [folder]);
    });
  });

/** Posts until a batch is refused. Returns how many messages it then holds. */
async function postUntilRefused(insula: Installed, held: number): Promise<{ held: number; told: string }> {
  const { code, body } = await insula.call("/api/events", texts(held, 100));
  if (code === 202) return postUntilRefused(insula, held + 100);
  assert.equal(code, 507);
  assert.match(body.error, /disk is full/);
  return { held, told: body.error };
}

const fillsWhileRunning: Trial = async () => {
  const phone = await receiver();
  const settings = { INSULA_OWNER_CHANNEL: "ntfy", INSULA_NTFY_URL: `${phone.url}/topic` };
  return onSmallDisk(async (insula, disk) => {
    await insula.start(disk.log);
    await insula.accepts(texts(0, 100));
    // This dose falls late while the disk is full, and the daemon's own log is on that disk.
    const slotAt = new Date(Math.ceil((Date.now() + 10_000) / 60_000) * 60_000 - 45 * 60_000);
    const slots = [slotAt.toISOString().slice(11, 16)];
    await insula.accepts([{ type: "care", id: "drops", title: "Drops", at: slotAt, slots }]);
    disk.fill();
    const { held, told } = await postUntilRefused(insula, 100);
    await until("health fails", async () => {
      // Small writes use up what the refused batch left.
      await insula.call("/api/events", [{ type: "reading", at: new Date(), sensor: "context", value: 0.1 }]);
      return Date.now() > slotAt.getTime() + 45 * 60_000 && (await insula.call("/healthz")).code === 503;
    });
    await until("the late dose is pushed", async () => phone.pushes.length > 0);
    disk.free();
    await until("it is healthy", async () => (await insula.call("/healthz")).code === 200);
    await insula.accepts(texts(held, 100));
    await insula.holds(held + 100);
    assert.equal(insula.column("select 1 from words where origin = 'care'").length, 1);
    await until(
      "that push is on record",
      async () => insula.column("select 1 from outbox where kind = 'push' and status = 'sent'").length > 0,
    );
    assert.equal(phone.pushes.length, 1);
    return [told];
  }, settings).finally(() => phone.server.close());
};

const fullAtRestart: Trial = () =>
  onSmallDisk(async (insula, disk) => {
    await insula.start();
    disk.fill(200 * PAGE);
    const { held } = await postUntilRefused(insula, 0);
    await insula.kill();
    disk.fill();
    const told = insula.refusal();
    assert.match(told, /free space/);
    disk.free();
    await insula.start();
    await insula.holds(held);
    return [told];
  });

const fullAtFirstStart: Trial = () =>
  onSmallDisk(async (insula, disk) => {
    const told = new Set<string>();
    for (const pages of [0, 1, 2, 12, 40]) {
      disk.fill(pages * PAGE);
      told.add(insula.refusal());
      disk.free();
      await insula.start();
      await insula.kill();
      rmSync(insula.home, { recursive: true });
    }
    for (const line of told) assert.match(line, /free space/);
    return [...told];
  });

/** Root may write anywhere, so it hands the home to another user. */
const readOnlyHome: Trial = () =>
  inScratchFolder((home) => {
    if (isRoot) chownSync(home, NOBODY, NOBODY);
    return withInsula(new Installed(home, { uid: isRoot ? NOBODY : undefined }), async (insula) => {
      const told = new Set<string>();
      function refusedWithout(paths: string[]) {
        for (const path of paths) chmodSync(path, 0o500);
        told.add(insula.refusal());
        for (const path of paths) chmodSync(path, 0o700);
      }
      refusedWithout([home]);
      await insula.start();
      await insula.accepts(texts(0, 100));
      await insula.kill();
      refusedWithout([home]);
      refusedWithout([insula.store]);
      refusedWithout([...readdirSync(home).map((name) => join(home, name)), home]);
      await insula.start();
      await insula.holds(100);
      for (const line of told) assert.match(line, /permissions/);
      return [...told];
    });
  });

const DAMAGES: ((bytes: Buffer) => Buffer)[] = [
  (bytes) => bytes.fill(7, 0, 100),
  (bytes) => bytes.fill(7, 10 * PAGE, 20 * PAGE),
  (bytes) => bytes.subarray(0, bytes.length / 2),
  (bytes) => bytes.subarray(0, 0),
];

const damagedStore: Trial = () =>
  inScratchFolder((home) =>
    withInsula(new Installed(home), async (insula) => {
      await insula.start();
      await insula.accepts(texts(0, 1000));
      await insula.kill();
      const backup = join(home, "copy.db");
      assert.equal(insula.run("backup", backup).status, 0);
      const told = [];
      for (const damage of DAMAGES) {
        assert.equal(insula.run("restore", backup).status, 0);
        const bytes = damage(readFileSync(insula.store));
        writeFileSync(insula.store, bytes);
        told.push(insula.refusal());
        assert(bytes.equals(readFileSync(insula.store)), "The damaged store was changed.");
      }
      assert.equal(insula.run("restore", backup).status, 0);
      await insula.start();
      await insula.holds(1000);
      for (const line of told) assert.match(line, /is damaged.*insula restore/);
      return told;
    }),
  );

/** As after a power cut: half of a write has reached the end of the log. */
const tornLog: Trial = () =>
  inScratchFolder((home) =>
    withInsula(new Installed(home), async (insula) => {
      await insula.start();
      await insula.accepts(texts(0, 100));
      await insula.kill();
      writeFileSync(`${insula.store}-wal`, Buffer.alloc(1.5 * PAGE, 7), { flag: "a" });
      writeFileSync(`${insula.store}-shm`, Buffer.alloc(PAGE, 7));
      await insula.start();
      await insula.holds(100);
      return [];
    }),
  );

export const TRIALS = [
  { name: "the disk fills while it runs", trial: fillsWhileRunning, mounts: true },
  { name: "the disk is full at a restart", trial: fullAtRestart, mounts: true },
  { name: "the disk is full at the first start", trial: fullAtFirstStart, mounts: true },
  { name: "the home is read-only", trial: readOnlyHome },
  { name: "the store is damaged", trial: damagedStore },
  { name: "the last write is torn", trial: tornLog },
];
