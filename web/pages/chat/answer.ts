import { request } from "../../lib/api.ts";

interface Said {
  id: string;
  text: string;
  entry?: string;
}

/**
 * Says something, and tells of the answer so far as it is written. Throws when it was not taken.
 * Once it was, a dropped line loses nothing: the answer is stored, and comes with the next look.
 */
export async function say(said: Said, heard: (turn: string, soFar: string) => void): Promise<void> {
  const headers = { "content-type": "application/json", accept: "text/event-stream" };
  const response = await request("/api/conversation", {
    method: "POST",
    headers,
    body: JSON.stringify(said),
    signal: null,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unread, soFar] = ["", ""];
  for (;;) {
    const piece = await reader?.read().catch(() => undefined);
    if (!piece || piece.done) return;
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const { turn, text = "" }: { turn: string; text?: string } = JSON.parse(event.slice(event.indexOf("{")));
      soFar = event.startsWith("event: done") ? text : soFar + text;
      heard(turn, soFar);
    }
  }
}
