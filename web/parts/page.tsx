import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";

interface PageProps {
  /** For the tab, and the heading unless there is one. */
  name: string;
  over?: string;
  heading?: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ name, over, heading = name, lead, children }: PageProps) {
  useEffect(() => {
    document.title = `${name} · Insula`;
  }, [name]);
  return (
    <>
      <header class="page-head">
        {over && <p class="label">{over}</p>}
        <h1>{heading}</h1>
        {lead && <p class="lead">{lead}</p>}
      </header>
      {children}
    </>
  );
}

export function Section({ title, about, children }: { title: string; about?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {about && <p class="aside">{about}</p>}
      </header>
      <div>{children}</div>
    </section>
  );
}

export const Nothing = ({ children }: { children: ComponentChildren }) => <p class="nothing">{children}</p>;

/** Counts beside what they count, like a short ledger. */
export const Tally = ({ rows }: { rows: { text: string; count: number }[] }) => (
  <ul class="tally">
    {rows.map(({ text, count }) => (
      <li key={text}>
        <b>{count.toLocaleString("en")}</b> <span>{text}</span>
      </li>
    ))}
  </ul>
);

export const Figure = ({ value, children }: { value: string | number; children: ComponentChildren }) => (
  <p class="figure">
    <b>{value.toLocaleString("en")}</b> <span>{children}</span>
  </p>
);

/** One thing in a list, with a line about it and whatever can be done to it. */
export const Listed = ({ text, aside, children }: { text: string; aside: string; children?: ComponentChildren }) => (
  <li class="kept">
    <div>
      <p class="prose">{text}</p>
      <p class="aside">{aside}</p>
    </div>
    {children}
  </li>
);
