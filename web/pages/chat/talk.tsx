import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ConversationEntry } from "../../../src/server/routes/conversation.ts";
import { call, type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { tap } from "../../lib/tap.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";
import { useLeaves } from "../../parts/leaves.tsx";
import { Mark } from "../../parts/mark.tsx";
import { sendToInsula } from "./answer.ts";
import { toTheEnd, useAtTheEnd } from "./at-the-end.ts";
import { newLine, useDraft } from "./draft.ts";

const LEAF = 50;
const MOST_CHARACTERS = 8000;
const WHY = "Why did you do that?";

const Spoken = ({ speaker, text, did = [] }: Pick<ConversationEntry, "speaker" | "text"> & { did?: string[] }) => (
  <div class={`spoken by-${speaker}`}>
    <span class="unseen">{speaker === "owner" ? "You: " : "Insula: "}</span>
    {text ? <p dir="auto">{text}</p> : <Mark presence="thinking" />}
    {did.length > 0 && <p class="aside">{did.join("\n")}</p>}
  </div>
);

interface TalkProps {
  /** The journal entry that it is inside. */
  entry?: string;
  focused?: boolean;
  /** Goes between the lines and the box. */
  children?: ComponentChildren;
}

export function Talk({ entry, focused = false, children }: TalkProps) {
  const { at: before, turner } = useLeaves<number>();
  const query = `limit=${LEAF}${entry ? path`&entry=${entry}` : ""}${before ? `&before=${before}` : ""}`;
  const lines = useLive<Items<ConversationEntry>>(`/api/conversation?${query}`)?.items ?? [];
  const { draft, type, taken } = useDraft(entry);
  const [underWay, setUnderWay] = useState<{ text: string; turn?: string; answer: string }>();
  const [suggestion, suggest] = useState(entry && focused ? WHY : "");
  const box = useFocused<HTMLTextAreaElement>(focused);
  const typed = draft?.text ?? suggestion;
  useAtTheEnd(!entry && !before);

  const stored = (turn: string | undefined, speaker: ConversationEntry["speaker"]) =>
    lines.some((line) => line.turn === turn && line.speaker === speaker);
  const asked = before ? undefined : lines.findLast(({ speaker }) => speaker === "owner");
  // It may have been asked before this page was opened, or the line that carried its answer may have dropped.
  const awaited = asked?.state === "waiting" || asked?.state === "running" ? asked.turn : undefined;
  const answering = underWay?.turn && !stored(underWay.turn, "insula") ? underWay.turn : awaited;
  const sending = underWay !== undefined && underWay.turn === undefined;
  const unanswered = !underWay && (asked?.state === "failed" || asked?.state === "dropped") ? asked : undefined;

  async function send(line = draft ?? newLine(suggestion)): Promise<void> {
    const text = line.text.trim();
    if (text === "" || underWay) return;
    setUnderWay({ text, answer: "" });
    if (!entry) toTheEnd();
    await tap(
      () =>
        sendToInsula({ id: line.id, text, entry }, (turn, answer) => {
          taken(line);
          suggest("");
          setUnderWay({ text, turn, answer });
        }),
      { takesLong: true },
    );
    setUnderWay(undefined);
  }

  return (
    <div class="talk">
      {turner(lines.length === LEAF ? lines[0]?.seq : undefined)}
      <div class="lines" role="log" aria-busy={underWay !== undefined}>
        {lines.map((line) => (
          <Spoken key={line.seq} {...line} />
        ))}
        {underWay?.turn && !stored(underWay.turn, "owner") && <Spoken speaker="owner" text={underWay.text} />}
        {answering && <Spoken speaker="insula" text={underWay?.answer ?? ""} />}
      </div>
      {unanswered && (
        <div class="actions">
          <button type="button" onClick={() => send(newLine(unanswered.text))}>
            Try again
          </button>
        </div>
      )}
      {children}
      <form
        class="composer"
        onSubmit={(event) => {
          event.preventDefault();
          void send();
        }}
      >
        <textarea
          ref={box}
          rows={1}
          maxLength={MOST_CHARACTERS}
          aria-label={entry ? "Ask about this entry" : "Say something"}
          placeholder={entry ? "Ask about this…" : "Say something…"}
          value={typed}
          readOnly={sending}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void send();
          }}
        />
        {answering ? (
          <button
            key="stop"
            type="button"
            aria-label="Stop"
            onClick={() => tap(() => call("POST", path`/api/conversation/${answering}/stop`))}
          >
            <Icon name="stop" />
          </button>
        ) : (
          <button key="send" type="submit" class="strong" aria-label="Send" aria-busy={sending}>
            <Icon name="send" />
          </button>
        )}
      </form>
    </div>
  );
}
