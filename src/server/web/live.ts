import { streamSSE } from "hono/streaming";
import { SECOND } from "../../events/time.ts";
import { REFUSALS, type Routes } from "../routes.ts";
import type { AppContext } from "./context.ts";

// Short enough that no proxy takes the stream for dead, and that a page's "in 5 min" stays true.
const BEAT_MS = 25 * SECOND;

export function liveRoute(routes: Routes, { world }: AppContext): void {
  routes.openAPIRegistry.registerPath({
    method: "get",
    path: "/api/live",
    summary: "Server-sent events that say when to look again",
    description: "Each event's data is one word for what happened, or `beat`. None holds anything private.",
    responses: { 200: { description: "An event stream." }, ...REFUSALS },
  });
  routes.get("/api/live", (context) => {
    context.header("X-Accel-Buffering", "no");
    return streamSSE(context, async (stream) => {
      // A reader that is slow, or a flood, costs one waiting event.
      let waiting: string | undefined = "beat";
      let stir = () => {};
      const unwatch = context.var.mind.watch(({ type }) => {
        if (type === "typing") return;
        waiting = type;
        stir();
      });
      stream.onAbort(() => stir());
      while (!stream.aborted) {
        if (waiting === undefined) {
          const stirred = new Promise<void>((resolve) => {
            stir = resolve;
          });
          const callOff = world.after(BEAT_MS, stir);
          await stirred;
          callOff();
        }
        const data = waiting ?? "beat";
        waiting = undefined;
        await stream.writeSSE({ data });
      }
      unwatch();
    });
  });
}
