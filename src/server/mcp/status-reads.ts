import type { MindPort } from "../../port/port.ts";

// A trial wake asks the agent to read the status. Seeing this count rise is how `insula connect` knows that it did.
const reads = new WeakMap<MindPort, number>();

export const statusReads = (mind: MindPort): number => reads.get(mind) ?? 0;

export function countCall(mind: MindPort, tool: string): void {
  if (tool === "interoception_get_status") reads.set(mind, statusReads(mind) + 1);
}
