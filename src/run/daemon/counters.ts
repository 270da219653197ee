import { Counter, type Registry } from "prom-client";
import type { MindEvent } from "../../mind/mind.ts";

/** Adds the counters of what minds do, and returns the function that counts one event. */
export function mindEventCounters(registry: Registry): (mindEvent: MindEvent) => void {
  const counter = (name: string, help: string, ...labelNames: string[]) =>
    new Counter({ name, help, labelNames, registers: [registry] });
  const signals = counter("insula_signals_total", "Signals fired.", "signal", "woke");
  const words = counter("insula_words_total", "Words that passed the door.", "origin", "via");
  const acts = counter("insula_acts_total", "Wakes and pushes, by how they ended.", "kind", "status");
  return (mindEvent) => {
    if (mindEvent.type === "signal") signals.inc({ signal: mindEvent.signal, woke: String(mindEvent.woke) });
    if (mindEvent.type === "word") words.inc({ origin: mindEvent.word.origin, via: mindEvent.word.via });
    if (mindEvent.type === "act") acts.inc({ kind: mindEvent.kind, status: mindEvent.status });
  };
}
