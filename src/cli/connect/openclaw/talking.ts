import { join } from "node:path";
import type { OpenClawSettings } from "../../openclaw/files.ts";
import { type Change, type ConnectRequest, fileChange } from "../plan.ts";
import type { ShownEdit } from "./patch.ts";

const NAME = "insula-talking";

// Of its message events, only this one is not also raised by a heartbeat turn, and so by each wake.
const ABOUT = `---
name: ${NAME}
description: "Tells Insula that you are talking with the agent, so that it holds its wakes"
metadata: { "openclaw": { "events": ["message:received"] } }
---

On each direct message to the agent, this reports \`talking\` to Insula. It sends no word of the message.
`;

const handler = (id: string, { url, token }: ConnectRequest["mcp"]) => `export default async function ({ sessionKey }) {
  if (!sessionKey.startsWith(${JSON.stringify(`agent:${id}:`)}) || !/:main$|:direct:/.test(sessionKey)) return;
  const params = { name: "interoception_report", arguments: { sensor: "talking", value: 1 } };
  const answer = await fetch(${JSON.stringify(url)}, {
    method: "POST",
    headers: {
      authorization: ${JSON.stringify(`Bearer ${token}`)},
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
    signal: AbortSignal.timeout(5000),
  });
  await answer.text();
}
`;

/** An internal hook of OpenClaw's that gives the `talking` reading. Undefined where the owner has turned those off. */
export function talkingHook({ hooks }: OpenClawSettings, state: string, id: string, { mcp }: ConnectRequest) {
  const { enabled, entries = {} } = hooks?.internal ?? {};
  if (enabled === false || entries[NAME]?.enabled === false) return undefined;
  // Where every hook is loaded, naming one would turn the others off.
  const allAreLoaded = enabled && Object.values(entries).every((entry) => entry.enabled === false);
  const named: ShownEdit = { path: ["hooks", "internal", "entries", NAME], value: { enabled: true } };
  const folder = join(state, "hooks", NAME);
  const files: Change[] = [
    ...fileChange("a hook that says when you are talking with the agent", join(folder, "HOOK.md"), ABOUT),
    ...fileChange("its handler", join(folder, "handler.js"), handler(id, mcp)),
  ];
  return { files, edits: allAreLoaded || entries[NAME] ? [] : [named] };
}
