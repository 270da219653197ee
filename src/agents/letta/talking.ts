import { z } from "zod";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE } from "../../events/time.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import type { LettaSettings } from "./hosted.ts";
import { LETTA_ANSWER_MS, lettaDetail, OWN_MESSAGE, succeeded, withLetta } from "./socket.ts";

const messages = succeeded.extend({
  messages: z.array(z.object({ message_type: z.string().nullish(), date: z.string(), otid: z.string().nullish() })),
});

/** The owner is talking when the default conversation has a message from the last two polls' time that is no wake. */
export function lettaTalking(settings: LettaSettings): Listener {
  return {
    name: "talking sensor",
    fingerprint: stableId("letta talking", settings.url, settings.id, settings.secret ?? ""),
    everyMs: MINUTE,
    limitMs: LETTA_ANSWER_MS,
    unannounced: true,
    poll: ({ now, signal }) =>
      withLetta(settings, { limitMs: LETTA_ANSWER_MS, signal }, async (letta) => {
        const query = { agent_id: settings.id, order: "desc", limit: 30 };
        const command = { type: "conversation_messages_list", conversation_id: "default", query };
        const talking = (await letta.ask(command, messages, "it would not list the agent's messages")).messages.some(
          ({ message_type, date, otid }) =>
            message_type === "user_message" && !otid?.startsWith(OWN_MESSAGE) && now - Date.parse(date) < 2 * MINUTE,
        );
        const reading = { type: "reading", at: now, sensor: "talking", value: 1 } as const;
        return { status: "heard" as const, events: talking ? [reading] : [] };
      }).catch((error) => ({ status: "failed", detail: lettaDetail(error) })),
  };
}
