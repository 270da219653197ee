import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * Stands between Insula and an IMAP server. `up` and `down` rewrite what passes. Where `up` gives nothing, nothing is
 * passed on, and it may answer or hang up by itself.
 */
export async function relayTo(url, { up = (text) => text, down = (text) => text } = {}) {
  const sent = [];
  const open = new Set();
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(/\d+$/.exec(url)[0]), host: "127.0.0.1", noDelay: true });
    open.add(near);
    far.on("error", () => {}).on("close", () => near.end());
    far.on("data", (data) => near.write(down(data.toString("latin1")), "latin1"));
    near.on("error", () => {}).on("close", () => open.delete(near) && far.destroy());
    near.on("data", (data) => {
      sent.push(data.toString("latin1"));
      const text = up(sent.at(-1), near);
      if (typeof text === "string") far.write(text, "latin1");
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return { url: url.replace(/\d+$/, relay.address().port), sent, open };
}
