import { spanOf } from "../../../src/door/excerpt.ts";
import type { Note } from "../../../src/server/routes/today.ts";
import { path } from "../../lib/api.ts";
import type { TimeFormats } from "../../lib/time.ts";
import { capitalised, sourceTitle } from "../../lib/words.ts";

/** A message, with the sentence that the note rests on picked out. */
function Marked({ text, line }: { text: string; line: string | null }) {
  // A mail is wrapped where its sentence is not.
  const flowing = text.replace(/(?<=.{50})\n(?=\S)/g, " ");
  const [start, end] = spanOf(line, flowing) ?? [];
  if (start === undefined) return <>{flowing}</>;
  return (
    <>
      {flowing.slice(0, start)}
      <mark>{flowing.slice(start, end)}</mark>
      {flowing.slice(end)}
    </>
  );
}

interface SourceProps {
  source: Note["sources"][number];
  clock: TimeFormats;
  /** Its message is in the owner's store, as a replay's is not. */
  linked: boolean;
}

export function Source({ source: { id, at, from, title, text, marked }, clock, linked }: SourceProps) {
  return (
    <figure>
      <figcaption>
        <b>
          <bdi>{from === "you" ? capitalised(from) : (from ?? "Your calendar")}</bdi>
        </b>{" "}
        {title && (
          <bdi>
            <Marked text={title} line={spanOf(marked, text) ? null : marked} /> ·{" "}
          </bdi>
        )}
        {clock.when(at)}
      </figcaption>
      <blockquote dir="auto">
        <Marked text={text} line={marked} />
      </blockquote>
      {linked && from !== null && (
        <a class="aside" href={path`#/message/${id}`}>
          The whole message, and what I found
        </a>
      )}
    </figure>
  );
}

interface SourcesProps extends Pick<Note, "sources"> {
  /** The journal entry, where there is one. */
  thought?: string;
  clock: TimeFormats;
}

export function Sources({ sources, thought, clock }: SourcesProps) {
  const why = thought && (
    <a class="aside" href={path`#/thoughts/${thought}`}>
      Why I said this
    </a>
  );
  if (sources.length === 0) return <p class="sources">{why}</p>;
  const places = new Set(
    sources.map(({ source }) => (source === "mail" || source === "calendar" ? `your ${source}` : sourceTitle(source))),
  );
  return (
    <details class="sources">
      <summary>From {[...places].join(" and ")}</summary>
      {sources.map((source) => (
        <Source key={source.source + source.id} source={source} clock={clock} linked={Boolean(thought)} />
      ))}
      {why}
    </details>
  );
}
