import type { WriteStream } from "node:tty";

const WIDTH = 30;

/** A bar on a terminal, and nothing in a pipe. It is drawn again only when the percentage moves. */
export function progressBar(out: WriteStream) {
  let shown = "";
  const draw = (line: string) => {
    if (out.isTTY && line !== shown) out.write(`\r\x1b[K${line}`);
    shown = line;
  };
  return {
    stage: (name: string) => (done: number, inAll: number) => {
      const share = Math.min(1, done / Math.max(1, inAll));
      const bar = "█".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "░");
      draw(`${name.padEnd(10)}${bar} ${Math.floor(share * 100)}%`);
    },
    clear: () => draw(""),
  };
}
