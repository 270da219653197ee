import { PassThrough } from "node:stream";
import { z } from "@hono/zod-openapi";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { MOST_OWNER_CHARACTERS } from "../../mind/conversation/conversation.ts";
import type { MindEvent } from "../../mind/mind.ts";
import type { MindPort } from "../../port/port.ts";
import { byId, found, json, jsonBody, limit, listOf, REFUSALS, REFUSALS_BY_ID, type Routes, time } from "../routes.ts";

const entry = z.string().min(1).optional().describe("A journal entry, to talk inside it.");

const said = z.object({
  text: z.string().max(MOST_OWNER_CHARACTERS),
  entry,
  id: z.string().min(1).max(200).optional().describe("Of your own choosing. The same id again is answered once."),
});

const line = z.object({
  seq: z.number(),
  at: time,
  turn: z.string(),
  speaker: z.enum(["owner", "insula"]),
  text: z.string(),
  did: z.array(z.string()).describe("What the turn really did, in code's words."),
  state: z
    .enum(["waiting", "running", "done", "failed", "dropped"])
    .describe("Its turn's. One that was stopped is dropped."),
});

export type ConversationEntry = z.output<typeof line>;

/** Holds what happens from before the turn begins, so that no first word is lost. */
function listenTo(mind: MindPort) {
  const mindEvents = new PassThrough({ objectMode: true });
  const unwatch = mind.watch((mindEvent) => mindEvents.write(mindEvent));
  return {
    mindEvents: mindEvents as AsyncIterable<MindEvent>,
    stop() {
      unwatch();
      mindEvents.end();
    },
  };
}

async function streamAnswer(stream: SSEStreamingApi, mind: MindPort, turn: string, heard: ReturnType<typeof listenTo>) {
  const send = (event: string, data: object) => stream.writeSSE({ event, data: JSON.stringify({ turn, ...data }) });

  stream.onAbort(heard.stop);
  await send("turn", {});
  if (!(await mind.answerOf(turn))) {
    for await (const mindEvent of heard.mindEvents) {
      if (mindEvent.type === "typing" && mindEvent.turn === turn) await send("text", { text: mindEvent.text });
      if (mindEvent.type === "act" && mindEvent.key === turn) break;
    }
  }
  if (!stream.aborted) await send("done", (await mind.answerOf(turn)) ?? { text: "", did: [] });
}

export function conversationRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "post",
      path: "/api/conversation/{id}/stop",
      summary: "Stop the turn that is answering",
      request: byId,
      responses: {
        200: json("False when it had ended already.", z.object({ stopped: z.boolean() })),
        ...REFUSALS_BY_ID,
      },
    },
    async (context) => {
      const stopped = await context.var.mind.stopAnswer(context.req.valid("param").id);
      found(stopped !== undefined, "/api/conversation");
      return context.json({ stopped: stopped === true }, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/conversation",
      summary: "The last lines of the conversation, or of one inside an entry, oldest first",
      request: {
        query: z.object({
          entry,
          limit: limit(50),
          before: z.coerce.number().int().optional().describe("A line's seq."),
        }),
      },
      responses: listOf(line),
    },
    async (context) => context.json({ items: await context.var.mind.conversation(context.req.valid("query")) }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/conversation",
      summary: "Say something to Insula, or ask why inside an entry",
      request: jsonBody(said),
      responses: {
        200: {
          description:
            "With Accept: text/event-stream, the events `turn`, `text` and `done`. The turn goes on if the line drops.",
        },
        202: json("Otherwise: the answer is written in the background.", z.object({ turn: z.string() })),
        ...REFUSALS,
      },
    },
    async (context) => {
      const { mind } = context.var;
      const hear = () => mind.hearOwner(context.req.valid("json"));
      if (!context.req.header("accept")?.includes("text/event-stream"))
        return context.json({ turn: await hear() }, 202);
      const heard = listenTo(mind);
      try {
        const turn = await hear();
        return streamSSE(context, (stream) => streamAnswer(stream, mind, turn, heard).finally(heard.stop));
      } catch (error) {
        heard.stop();
        throw error;
      }
    },
  );
}
