import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Line } from "../../../src/server/routes/conversation.ts";
import { type Items, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { tap } from "../../lib/tap.ts";
import { useFocused } from "../../parts/forms.tsx";
import { Icon } from "../../parts/icons.tsx";
import { useLeaves } from "../../parts/leaves.tsx";
import { Mark } from "../../parts/mark.tsx";
import { say } from "./answer.ts";

const LEAF = 50;
const MOST_CHARACTERS = 8000;
const WHY = "Why did you do that?";

const Spoken = ({ speaker, text, did = [] }: Pick<Line, "speaker" | "text"> & { did?: string[] }) => (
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
  const lines = useLive<Items<Line>>(`/api/conversation?${query}`)?.items ?? [];
  const [draft, setDraft] = useState(entry && focused ? WHY : "");
  const [underWay, setUnderWay] = useState<{ text: string; turn?: string; answer: string }>();
  const box = useFocused<HTMLTextAreaElement>(focused);
  // A line that is sent again after a failure keeps its id, so it is answered once even if the first did arrive.
  const unsent = useRef<{ id: string; text: string } | undefined>(undefined);

  const newest = `${lines.at(-1)?.seq} ${underWay?.answer.length}`;
  useEffect(() => {
    if (!entry && !before && newest) window.scrollTo(0, document.body.scrollHeight);
  }, [entry, before, newest]);

  async function send(): Promise<void> {
    const text = draft.trim();
    if (text === "" || underWay) return;
    const id = unsent.current?.text === text ? unsent.current.id : crypto.getRandomValues(new Uint32Array(4)).join("-");
    unsent.current = { id, text };
    setDraft("");
    setUnderWay({ text, answer: "" });
    await tap(async () => {
      await say({ id, text, entry }, (turn, answer) => setUnderWay({ text, turn, answer }));
      unsent.current = undefined;
    });
    if (unsent.current) setDraft((typedSince) => `${text}\n${typedSince}`.trim());
    setUnderWay(undefined);
  }

  const stored = (speaker: Line["speaker"]) =>
    lines.some((line) => line.turn === underWay?.turn && line.speaker === speaker);
  return (
    <div class="talk">
      {turner(lines.length === LEAF ? lines[0]?.seq : undefined)}
      <div class="lines" role="log" aria-busy={underWay !== undefined}>
        {lines.map((line) => (
          <Spoken key={line.seq} {...line} />
        ))}
        {underWay && !stored("owner") && <Spoken speaker="owner" text={underWay.text} />}
        {underWay && !stored("insula") && <Spoken speaker="insula" text={underWay.answer} />}
      </div>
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
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void send();
          }}
        />
        <button type="submit" class="strong" aria-label="Send">
          <Icon name="send" />
        </button>
      </form>
    </div>
  );
}
