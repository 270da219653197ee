import { on, once } from "node:events";
import { z } from "zod";
import { SECOND } from "../../events/time.ts";
import { below, jsonIn } from "../../wire/http.ts";
import type { LettaSettings } from "./hosted.ts";

const frame = z.looseObject({ type: z.string(), request_id: z.string().optional() });
export type Frame = z.output<typeof frame>;

/** Its message holds nothing that Letta said, so it is fit for a log. */
class LettaFailure extends Error {}

export const LETTA_ANSWER_MS = 30 * SECOND;

/** What the id of each message that is a wake begins with. */
export const OWN_MESSAGE = "insula-wake-";

export const succeeded = z.object({ success: z.literal(true) });

export interface LettaSocket {
  send(command: Frame): void;
  /** The next frame. Rejects with a LettaFailure when the connection or the time has ended. */
  next(): Promise<Frame>;
  /** Sends a command and waits for its own answer. Frames that come before that are dropped. */
  ask<Answer>(command: Frame, answer: z.ZodType<Answer>, refusal: string): Promise<Answer>;
}

/** Holds a connection to `letta server` for as long as `work` takes, and no longer than `limitMs`. */
export async function withLetta<Result>(
  { url, secret }: Omit<LettaSettings, "id">,
  { limitMs, signal }: { limitMs: number; signal?: AbortSignal },
  work: (letta: LettaSocket) => Promise<Result>,
): Promise<Result> {
  const { WebSocket } = await import("undici");
  const limit = AbortSignal.timeout(limitMs);
  const closed = new AbortController();
  const ended = AbortSignal.any([limit, closed.signal, ...(signal ? [signal] : [])]);
  const failure = (otherwise: string) =>
    new LettaFailure(
      limit.aborted ? `no answer in ${limitMs / SECOND} s` : signal?.aborted ? "stopped before it answered" : otherwise,
    );

  const address = new URL(url).pathname.endsWith("/ws") ? url : below(url, "ws");
  const socket = new WebSocket(address, { headers: secret ? { authorization: `Bearer ${secret}` } : {} });
  for (const event of ["close", "error"]) socket.addEventListener(event, () => closed.abort());
  try {
    const messages = on(socket, "message", { signal: ended });
    await once(socket, "open", { signal: ended }).catch(() => {
      throw failure("no connection: start letta server --listen, and check that agentSecret is its token");
    });
    const send = (command: Frame) => socket.send(JSON.stringify(command));
    const next = async (): Promise<Frame> => {
      const { value } = await messages.next().catch(() => ({ value: undefined }));
      if (!value) throw failure("the connection broke");
      const read = frame.safeParse(jsonIn(String(value[0].data))).data;
      if (read) return read;
      throw new LettaFailure("what answered is not Letta; check agentUrl");
    };
    let asked = 0;
    const ask: LettaSocket["ask"] = async (command, answer, refusal) => {
      const request_id = `insula-${++asked}`;
      send({ ...command, request_id });
      let got = await next();
      while (got.request_id !== request_id) got = await next();
      const read = answer.safeParse(got);
      if (read.success) return read.data;
      throw new LettaFailure(refusal);
    };
    return await work({ send, next, ask });
  } finally {
    socket.close();
  }
}

export const lettaDetail = (error: unknown): string =>
  error instanceof LettaFailure ? error.message : "Insula could not speak to it; check agentUrl and agentSecret";
