import { stableId } from "../../events/stable-id.ts";
import { HIDDEN } from "../../secrets/span.ts";
import { clipped, nameAt } from "../claims.ts";
import type { Noticing } from "../noticing.ts";
import { freshNoticing } from "../reading/fresh-noticing.ts";
import type { Reading } from "../reading/reading.ts";

/** The owner sent a secret. Its value was replaced at ingest, so nothing here can show it. */
export function secretIn(reading: Reading): Noticing | undefined {
  const { message, source, place } = reading;
  const [kind] = message.secrets ?? [];
  if (!message.fromOwner || !kind) return undefined;
  const id = stableId("secret", source.source, source.id);
  const whom = place.group ? clipped(place.title ?? "a group", 40) : nameAt(place);
  const advice = kind === "card number" ? "delete it there, and watch the card" : "delete it there, or change it";
  const line = message.text.split("\n").find((line) => line.includes(HIDDEN)) ?? message.subject ?? "";
  const claim = `You sent a ${kind} to ${whom}. You may want to ${advice}.`;
  return freshNoticing(reading, { id, kind: "secret", claim, line });
}
