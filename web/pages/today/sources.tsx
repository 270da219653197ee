import { spanOf } from "../../../src/door/excerpt.ts";
import type { Note } from "../../../src/server/routes/today.ts";
import { path } from "../../lib/api.ts";
import type { Clock } from "../../lib/time.ts";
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

interface SourcesProps extends Pick<Note, "sources" | "line"> {
  /** The journal entry, where there is one. */
  thought?: string;
  clock: Clock;
}

export function Sources({ sources, line, thought, clock }: SourcesProps) {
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
      {sources.map(({ source, id, at, from, title, text }) => (
        <figure key={source + id}>
          <figcaption>
            <b>
              <bdi>{from === "you" ? capitalised(from) : (from ?? "Your calendar")}</bdi>
            </b>{" "}
            {title && <bdi>{title} · </bdi>}
            {clock.when(at)}
          </figcaption>
          <blockquote dir="auto">
            <Marked text={text} line={line} />
          </blockquote>
        </figure>
      ))}
      {why}
    </details>
  );
}
