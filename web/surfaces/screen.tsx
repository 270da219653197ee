import { render } from "preact";
import type { ScreenFeed } from "../../src/port/surfaces.ts";
import { Mark } from "../parts/mark.tsx";
import { Surface } from "./surface.tsx";

const NO_NETWORK = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;
const PLAIN_LOOK = `<meta name="color-scheme" content="light dark"><style>body{margin:6vmin;font:4vmin/1.4 Georgia,serif}</style>`;

/** The sandbox stops scripts and the policy stops loads. What is removed here could still open a connection. */
function sealed(html: string): string {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const element of page.querySelectorAll("link, meta, base, iframe, frame, noscript, template")) element.remove();
  for (const link of page.querySelectorAll("a, area")) link.replaceWith(...link.childNodes);
  return `<!doctype html>${NO_NETWORK}${PLAIN_LOOK}${page.documentElement.outerHTML}`;
}

render(
  <Surface<ScreenFeed> name="screen">
    {({ now, chosen, glance }, clock) =>
      chosen ? (
        <main class="chosen">
          <h1 class="unseen">{chosen.title}</h1>
          <iframe title={chosen.title} sandbox="" srcdoc={sealed(chosen.html)} />
        </main>
      ) : (
        <main class="screen">
          <Mark size="large" />
          <div>
            <p class="label">{clock.date(now)}</p>
            <h1>{clock.time(now)}</h1>
            <p class="lead">{glance.title}</p>
            <p class="aside">{glance.lines.join("\n")}</p>
          </div>
        </main>
      )
    }
  </Surface>,
  document.body,
);
