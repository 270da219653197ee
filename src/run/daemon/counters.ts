import { Counter, type Registry } from "prom-client";
import type { Happening } from "../../mind/mind.ts";

/** Adds the counters of what minds do, and returns the function that counts one happening. */
export function happeningCounters(registry: Registry): (happening: Happening) => void {
  const counter = (name: string, help: string, ...labelNames: string[]) =>
    new Counter({ name, help, labelNames, registers: [registry] });
  const signals = counter("insula_signals_total", "Signals fired.", "signal", "woke");
  const words = counter("insula_words_total", "Words that passed the door.", "origin", "via");
  const acts = counter("insula_acts_total", "Wakes and pushes, by how they ended.", "kind", "status");
  return (happening) => {
    if (happening.type === "signal") signals.inc({ signal: happening.signal, woke: String(happening.woke) });
    if (happening.type === "word") words.inc({ origin: happening.word.origin, via: happening.word.via });
    if (happening.type === "act") acts.inc({ kind: happening.kind, status: happening.status });
  };
}
