import type { Note } from "../../../src/server/routes/today.ts";
import { path } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import { capitalised, sourceName } from "../../lib/words.ts";

/** A message, with the sentence that the note rests on picked out. */
function Marked({ text, line }: { text: string; line: string | null }) {
  // A mail is wrapped where its sentence is not.
  const flowing = text.replace(/(?<=.{50})\n(?=\S)/g, " ");
  const start = line ? flowing.indexOf(line) : -1;
  if (!line || start < 0) return <>{flowing}</>;
  return (
    <>
      {flowing.slice(0, start)}
      <mark>{line}</mark>
      {flowing.slice(start + line.length)}
    </>
  );
}

export function Sources({ note: { sources, line, thought } }: { note: Note }) {
  const clock = useClock();
  const why = (
    <a class="aside" href={path`#/thoughts/${thought}`}>
      Why I said this
    </a>
  );
  if (sources.length === 0) return <p class="sources">{why}</p>;
  const places = new Set(
    sources.map(({ source }) => (source === "mail" || source === "calendar" ? `your ${source}` : sourceName(source))),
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
