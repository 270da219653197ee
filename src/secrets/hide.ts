// `secrets` owns the finding and hiding of passwords, codes and card numbers, in every field of an event. It is pure,
// and needs no model.
import type { Event, Message } from "../events/event.ts";
import { DAY } from "../events/time.ts";
import { secretsByPattern } from "./by-pattern.ts";
import { secretSpokenOf, secretsInProse } from "./in-prose.ts";
import { HIDDEN, type SecretKind, type SecretSpan } from "./span.ts";
import { couldBe, couldBePlainPassword, looksMadeUp, tokensIn } from "./values.ts";
import { wordOf } from "./words.ts";

/** How far back in a thread a line can show that the next one is a secret. */
export const SECRET_CONTEXT = { lines: 4, ms: DAY };

const SHORT_LINE = 300;
const OFFERED = new RegExp(`(?:${wordOf("is")}|\\b(?:it['’]?s|try|use)|[:/])\\s*$`, "iu");

type ContextMessage = Pick<Message, "from" | "text">;

function replaced(text: string, spans: SecretSpan[]): { text: string; secrets: SecretKind[] } {
  let hidden = "";
  let reached = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start >= reached) hidden += text.slice(reached, start) + HIDDEN;
    reached = Math.max(reached, end);
  }
  const sure = spans.filter((span) => !span.doubtful);
  // A value that is given once may be repeated in the same text with nothing around it.
  const values = new Set(
    sure
      .slice(0, 50)
      .map(({ start, end }) => text.slice(start, end))
      .filter(looksMadeUp),
  );
  const whole = [...values].reduce((rest, value) => rest.replaceAll(value, HIDDEN), hidden + text.slice(reached));
  return { text: whole, secrets: [...new Set(sure.map((span) => span.kind))] };
}

const secretsIn = (text: string) => [...secretsByPattern(text), ...secretsInProse(text)];

/** The text with each secret's value replaced, and the kinds that were surely there. */
export const hideSecrets = (text: string) => replaced(text, secretsIn(text));

/** Whether the lines before it could make any difference, so that they are fetched only then. */
export function mayHoldABareSecret({ text }: Message): boolean {
  const tokens = tokensIn(text, 0, SHORT_LINE);
  return tokens.length === 1 || tokens.some(({ text }) => couldBe("PIN", text) || couldBe("recovery code", text));
}

/** A value that comes alone after its name was spoken, or is repeated after it was given. `earlier` is newest first. */
function secretsByContext({ text, subject = "", from }: Message, earlier: readonly ContextMessage[]): SecretSpan[] {
  const context = [...earlier.map((line) => line.text.slice(0, 2 * SHORT_LINE)), subject];
  const speaking = context.findIndex((line) => secretSpokenOf(line) !== undefined);
  const kind = secretSpokenOf(context[speaking] ?? "");
  const given = earlier.findIndex((line) => line.text.includes(HIDDEN));
  if (!kind && given < 0) return [];

  const tokens = tokensIn(text, 0, SHORT_LINE);
  const echo = given >= 0 && (!kind || given <= speaking) && earlier[given]?.from !== from;
  const alone = (start: number, end: number) =>
    /(?:^|\n)\s*$/.test(text.slice(0, start)) && /^[ \t.]*(?:\r?\n|$)/.test(text.slice(end, end + 9));
  return tokens.flatMap(({ text: value, start, end }) => {
    const before = text.slice(0, start);
    const offered = alone(start, end) || start === 0 || OFFERED.test(before);
    const plain =
      kind === "password" && speaking === 0 && tokens.length === 1 && value.length >= 8 && couldBePlainPassword(value);
    if (!plain && !couldBe(kind ?? "password", value)) return [];
    const doubtful =
      !kind || kind === "code" || echo || !(offered || (speaking === 0 && tokens.length <= 6)) || (plain && given >= 0);
    return { start, end, kind: kind ?? "password", doubtful };
  });
}

/** The fields that identify a thing or a person, and are matched exactly. Any other is taken to hold someone's words. */
const IDENTIFYING = new Set([
  "id",
  "source",
  "thread",
  "replyTo",
  "from",
  "to",
  "cc",
  "calendar",
  "care",
  "sensor",
  "signal",
]);

function hiddenThroughout(value: unknown): unknown {
  if (typeof value === "string") return hideSecrets(value).text;
  if (Array.isArray(value)) return value.map(hiddenThroughout);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, inner]) => [field, IDENTIFYING.has(field) ? inner : hiddenThroughout(inner)]),
  );
}

/** An event with the secrets hidden in every string, at any depth, so that a new field needs no thought. */
export const withoutSecrets = <Given extends Event>(event: Given): Given => hiddenThroughout(event) as Given;

/** The same for a message, whose thread may show a secret too. `secrets` names the kinds that its sender wrote. */
export function messageWithoutSecrets<Given extends Message>(
  message: Given,
  earlier: readonly ContextMessage[],
): Given & { secrets?: SecretKind[] } {
  const body = replaced(message.text, [...secretsIn(message.text), ...secretsByContext(message, earlier)]);
  const secrets = [...new Set([...body.secrets, ...hideSecrets(message.subject ?? "").secrets])];
  return { ...withoutSecrets({ ...message, text: "" }), text: body.text, ...(secrets.length > 0 && { secrets }) };
}
