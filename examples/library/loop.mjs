// The whole loop inside your own program: an error is reported, and your function is woken for it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openInsula } from "insula";

const home = mkdtempSync(join(tmpdir(), "insula-example-"));
let finish;
const woken = new Promise((resolve) => {
  finish = resolve;
});

const insula = await openInsula({
  home,
  async onWake({ prompt }) {
    console.log(prompt); // Your agent's turn goes here.
    finish();
    return { outcome: "high_engagement" };
  },
});

await insula.send({ type: "reading", sensor: "errors", value: 1 });
await woken;
await insula.stop();
rmSync(home, { recursive: true });
