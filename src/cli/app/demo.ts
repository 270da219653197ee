import { createInterface } from "node:readline";
import { realWorld } from "../../run/real-world.ts";
import { serveExample } from "../../server/example.ts";
import { linkTo, openBrowser } from "./open.ts";

export async function demoApp(): Promise<void> {
  const askedToStop = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  const { home, stop } = await serveExample(realWorld);
  try {
    const env = { INSULA_HOME: home };
    const printLink = async () => console.log((await linkTo("app", env)).url);
    await printLink();
    console.error("That link opens an invented week, once. Nothing is sent or kept. Stop with Ctrl-C.");
    if (process.stdin.isTTY) {
      console.error("Press Enter for another link.");
      createInterface({ input: process.stdin }).on("line", printLink);
    }
    await openBrowser(env);
    await askedToStop;
  } finally {
    await stop();
  }
  process.exit(0);
}
