import { PATIENCE_MS, request } from "../../lib/api.ts";

interface Said {
  id: string;
  text: string;
  entry?: string;
}

/**
 * Says something, and tells of the answer so far as it is written. Throws when it was not taken.
 * Once it was, a dropped line loses nothing: the answer is stored, and comes with the next look.
 */
export async function sendToInsula(said: Said, heard: (turn: string, soFar: string) => void): Promise<void> {
  const headers = { "content-type": "application/json", accept: "text/event-stream" };
  // Only the taking has a time limit. The answer may be minutes in coming.
  const untaken = new AbortController();
  const timer = setTimeout(() => untaken.abort(new DOMException("", "TimeoutError")), PATIENCE_MS);
  const init = { method: "POST", headers, body: JSON.stringify(said), signal: untaken.signal };
  const response = await request("/api/conversation", init).finally(() => clearTimeout(timer));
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
