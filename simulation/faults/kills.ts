import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { diceFor } from "../world/dice.ts";
import { ANSWERS_WITHIN_MS, AS_OWNER, Installed, inScratchFolder, texts, until } from "./installed.ts";

// Not many more than the extractor can read meanwhile, since the trial waits until it has read them all.
const BATCH = 4;
const WRITERS = 3;
const UNDONE = "select (select count(*) from inbox) + (select count(*) from outbox where ended_at is null)";

/** Stands in for both ntfy and an agent's webhook. It is slow to answer, so that kills find acts in flight. */
export async function receiver() {
  const [pushes, wakes]: [string[], string[]] = [[], []];
  const server = createServer(async (request, response) => {
    const body = Object(await json(request).catch(() => undefined));
    if (body.message) pushes.push(body.message);
    if (body.prompt) wakes.push(body.id);
    await sleep(20);
    response.end('{"id": "taken", "outcome": "acknowledged"}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, pushes, wakes, server };
}

/** Clients that post messages, raise dose alerts, push and wake as fast as they are answered. */
class Load {
  sent = 0;
  answers = 0;
  /** The batches that a kill left unanswered. They are sent again, as a client would. */
  readonly inDoubt: number[] = [];
  readonly landed = { whole: 0, notAtAll: 0 };
  /** What the daemon answered for. */
  readonly care: string[] = [];
  readonly words: string[] = [];
  readonly #insula: Installed;
  #names = 0;

  constructor(insula: Installed) {
    this.#insula = insula;
  }

  async post(): Promise<void> {
    const again = this.inDoubt.pop();
    const first = again ?? this.sent;
    if (again === undefined) this.sent += BATCH;
    const { code, body } = await this.#insula.call("/api/events", texts(first, BATCH)).catch((error) => {
      this.inDoubt.push(first);
      throw error;
    });
    assert.equal(code, 202);
    assert(body.duplicates === 0 || (again !== undefined && body.duplicates === BATCH), "A batch landed in part.");
    if (again !== undefined) this.landed[body.duplicates ? "whole" : "notAtAll"] += 1;
    this.answers += 1;
  }

  async #speak(client: Client): Promise<void> {
    this.#names += 1;
    const [id, message] = [`item${this.#names}`, `Word ${this.#names}.`];
    const slotAt = new Date(Date.now() - 50 * 60_000);
    const at = new Date(slotAt.getTime() - 60_000);
    await this.#insula.accepts([
      { type: "care", id, at, title: id, slots: [slotAt.toISOString().slice(11, 16)], until: slotAt },
    ]);
    this.care.push(id);
    await this.#insula.call("/api/mind/wake", {});
    const { isError } = await client.callTool(
      {
        name: "tell_owner",
        arguments: { message, subject: id, urgent: true },
      },
      { timeout: ANSWERS_WITHIN_MS },
    );
    assert(!isError, "tell_owner failed.");
    this.words.push(message);
  }

  /** Goes on until the daemon is killed. A request that fails before that is a fault. */
  async run(killed: AbortSignal): Promise<void> {
    const client = new Client({ name: "faults", version: "1" });
    const requestInit = { headers: AS_OWNER };
    const connected = client.connect(
      new StreamableHTTPClientTransport(new URL("/mcp", this.#insula.url), { requestInit }),
    );
    async function keepOn(work: () => Promise<unknown>) {
      try {
        while (!killed.aborted) await work();
      } catch (error) {
        if (!killed.aborted || error instanceof assert.AssertionError) throw error;
      }
    }
    const writers = Array.from({ length: WRITERS }, () => keepOn(() => this.post().then(() => sleep(200))));
    const speaker = keepOn(() => connected.then(() => this.#speak(client)));
    await Promise.all([Promise.all(writers).finally(() => client.close()), speaker]);
  }
}

const doubled = (items: unknown[]) => items.filter((item, index) => items.indexOf(item) !== index);
const missing = (items: unknown[], from: unknown[]) => items.filter((item) => !from.includes(item));

function judge(insula: Installed, load: Load, { pushes, wakes }: { pushes: string[]; wakes: string[] }) {
  const count = (rows: string) => Number(insula.column(`select count(*) from ${rows}`)[0]);
  const words = (where: string) => insula.column(`select text from words join outbox on key = id where ${where}`);
  assert.deepEqual(insula.column("pragma integrity_check"), ["ok"]);
  assert.deepEqual([count("messages"), count("messages where remark is null")], [load.sent, 0]);
  assert.deepEqual(insula.column("select sum(heard) from correspondents"), [load.sent]);

  const alerted = words("origin = 'care'").map((text) => String(text).split(":")[0]);
  assert.deepEqual([doubled(alerted), missing(load.care, alerted)], [[], []]);
  // A lock screen names no medicine, so these can only be counted.
  const alerts = pushes.filter((text) => text.includes("dose")).length;
  assert(alerts >= words("origin = 'care' and status = 'sent'").length && alerts <= alerted.length);

  assert.deepEqual(doubled([...wakes, ...pushes.filter((text) => text.startsWith("Word"))]), []);
  assert.deepEqual(missing(load.words, words("origin = 'agent'")), []);
  // The extractor takes some numbers for codes, and those words go as the discreet line, which can only be counted.
  const discreet = pushes.filter((text) => !text.startsWith("Word") && !text.includes("dose")).length;
  const unseen = (status: string) => missing(words(`origin = 'agent' and status in (${status})`), pushes).length;
  assert(discreet >= unseen("'sent'") && discreet <= unseen("'sent', 'unconfirmed'"), "A word was lost or doubled.");
  assert.deepEqual(missing(insula.column("select key from outbox where kind = 'wake' and status = 'sent'"), wakes), []);
  assert.deepEqual(words("status != 'sent' and noted_at is null"), []);
  const inFlight = count("outbox where status = 'unconfirmed' and kind in ('push', 'wake')");
  return {
    messages: load.sent,
    ...load.landed,
    doses: alerted.length,
    pushes: pushes.length,
    wakes: wakes.length,
    inFlight,
  };
}

/** Kills the daemon so many times under load, and once more while it starts for every ten. */
export const killUnderLoad = (kills: number, tell?: (progress: string) => void) =>
  inScratchFolder(async (home) => {
    const outside = await receiver();
    const insula = new Installed(home, {
      settings: {
        INSULA_PROACTIVITY: "notice",
        INSULA_QUIET_HOURS: "off",
        INSULA_OWNER_CHANNEL: "ntfy",
        INSULA_NTFY_URL: `${outside.url}/topic`,
        INSULA_AGENT: "webhook",
        INSULA_AGENT_URL: outside.url,
        INSULA_DAILY_WAKES: "10000",
      },
    });
    const [load, dice] = [new Load(insula), diceFor(1, "kills")];
    try {
      for (let kill = 0; kill < kills; kill += 1) {
        if (kill % 10 === 0) {
          void insula.launch();
          await sleep(dice.between(100, 1000));
          await insula.kill();
        }
        await insula.start();
        const answers = load.answers + dice.between(1, 8);
        const arrivals = kill % 2 === 0 ? outside.pushes : outside.wakes;
        const enough = arrivals.length + dice.between(1, 3);
        const killed = new AbortController();
        // A wake that the last kill cut off is backed off from, so the next may be long in coming.
        const anywayAt = Date.now() + 10_000;
        const inFlight = () => arrivals.length >= enough || Date.now() > anywayAt;
        const killing = until("it is under load", () => load.answers >= answers && inFlight())
          .then(() => sleep(dice.between(0, 150)))
          .then(() => Promise.all([insula.kill(), killed.abort()]));
        await Promise.all([load.run(killed.signal), killing]);
        tell?.(
          `${kill + 1} kills, ${load.sent} messages, ${outside.pushes.length} pushes, ${outside.wakes.length} wakes`,
        );
      }
      await insula.start();
      while (load.inDoubt.length > 0) await load.post();
      const undone = () => Number(insula.column(UNDONE)[0]);
      // Thousands of messages may be waiting for the extractor, so it is given as long as it gets on.
      for (let left = undone(); left > 0; left = undone()) {
        await until("more is done", () => undone() < left);
        await sleep(Math.min(left, 1000));
      }
      await insula.kill();
      return { kills, ...judge(insula, load, outside) };
    } finally {
      await insula.kill();
      outside.server.close();
    }
  });
