import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toWire } from "../../src/events/event.ts";
import { SECOND } from "../../src/events/time.ts";
import { realDovecot } from "../../test/peers/dovecot.ts";
import { callTools, residentMb, withDaemon } from "../daemon.ts";
import { ask, inScratchFolder, nthLine, rounded } from "./life.ts";

const IDLE_MS = 150 * SECOND;
const AIM_MB = 150;

const WORDS = { id: "1", choices: [{ index: 0, delta: { content: "Nothing to do." }, finish_reason: "stop" }] };

/** One server on loopback stands in for the model, the calendar, ntfy and the agent. */
async function standIn() {
  const asked = new Set<string>();
  const server = createServer(({ url = "" }, response) => {
    asked.add(url.split("/")[1] ?? "");
    if (url.startsWith("/calendar")) return response.end(readFileSync("examples/week/calendar.ics"));
    if (!url.startsWith("/model")) return response.end("{}");
    response.setHeader("content-type", "text/event-stream");
    return response.end(`data: ${JSON.stringify(WORDS)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, server };
}

async function useEverything(daemon: { url: string; token: string }, asked: Set<string>): Promise<void> {
  await ask(
    daemon,
    "/api/events",
    [0, 1, 2].map((n) => toWire(nthLine(n, Date.now()))),
  );
  await callTools(daemon.url, daemon.token);
  await ask(daemon, "/api/conversation", { text: "Anything for me?" });
  await ask(daemon, "/api/mind/wake", {});
  for (const path of ["/", "/api/today", "/metrics"]) await ask(daemon, path);
  for (let waitedS = 0; ; waitedS += 1) {
    const { items, backlog } = await ask(daemon, "/api/sources");
    const unheard = items.filter((source: { heardAt: string | null }) => source.heardAt === null);
    if (unheard.length === 0 && backlog === 0 && asked.has("model") && asked.has("agent")) return;
    if (waitedS > 120) throw new Error(`Not all was used: ${JSON.stringify({ unheard, asked: [...asked] })}`);
    await sleep(SECOND);
  }
}

/** The built daemon's memory once it has used each source, a model, an agent and MCP, and has then been left alone. */
export const benchEverythingOn = (): Promise<void> =>
  inScratchFolder(async (folder) => {
    const endings: (() => unknown)[] = [];
    const { url, asked, server } = await standIn();
    try {
      const dovecot = await realDovecot((ending) => void endings.unshift(ending));
      dovecot.deliver("From: ann@example.com\nSubject: Photos\n\nHere they are.\n", Date.now());
      cpSync("examples/week", join(folder, "exports"), { recursive: true });
      writeFileSync(join(folder, "contacts.vcf"), "BEGIN:VCARD\nFN:Ann Lee\nEMAIL:ann@example.com\nEND:VCARD\n");
      const settings = {
        INSULA_OWNER: "Dana,dana@example.com",
        INSULA_PROACTIVITY: "notice",
        INSULA_IMAP_URL: dovecot.url,
        INSULA_CALENDAR_URL: `${url}/calendar/dana.ics`,
        INSULA_WATCH_FOLDER: join(folder, "exports"),
        INSULA_CONTACTS: join(folder, "contacts.vcf"),
        INSULA_OWNER_CHANNEL: "ntfy",
        INSULA_NTFY_URL: `${url}/ntfy`,
        INSULA_AGENT: "webhook",
        INSULA_AGENT_URL: `${url}/agent`,
        INSULA_MODEL: "openai-compatible/stand-in",
        INSULA_MODEL_URL: `${url}/model`,
        INSULA_MODEL_PRICE: "1/1",
        INSULA_NOTICER_MODEL: "openai-compatible/stand-in",
        INSULA_NOTICER_MODEL_PRICE: "1/1",
      };
      await withDaemon(async (daemon) => {
        await useEverything(daemon, asked);
        const busyMb = rounded(residentMb(daemon.pid));
        await sleep(IDLE_MS);
        const idleMb = Math.ceil(residentMb(daemon.pid));
        console.table([{ busyMb, [`after ${IDLE_MS / SECOND} s idle`]: idleMb, aim: AIM_MB, met: idleMb <= AIM_MB }]);
      }, settings);
    } finally {
      for (const ending of endings) await ending();
      server.close().closeAllConnections();
    }
  });
