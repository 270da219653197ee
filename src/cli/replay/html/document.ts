import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { html, raw } from "hono/html";
import { counted } from "../../../events/counted.ts";
import { wallTime } from "../../../events/time.ts";
import { longDate } from "../../../events/time-in-words.ts";
import type { Replayed } from "../../../run/replay/replayed.ts";
import { shipped } from "../../../run/shipped.ts";
import { oneLine } from "../../terminal.ts";
import { stretchesOf } from "../stretches.ts";
import { driveChart, overviewChart } from "./chart.ts";
import { days } from "./days.ts";
import { funnel } from "./funnel.ts";
import { stillOpen } from "./loose-ends.ts";

/** No script, and no style but this one sheet, whose font and picture are inside it. */
const policyFor = (styles: string) =>
  `default-src 'none'; style-src 'sha256-${createHash("sha256").update(styles).digest("base64")}'; ` +
  "font-src data:; img-src data:; base-uri 'none'; form-action 'none'";

const section = (title: string, about: string, body: unknown) =>
  body &&
  html`<section class="section"><header><h2>${title}</h2><p class="aside">${about}</p></header><div>${body}</div></section>\n`;

const headingFor = (times: number) =>
  times === 0 ? "I would have said nothing." : `I would have spoken ${times === 1 ? "once" : counted(times, "time")}.`;

/** One page that needs nothing else. Every text goes through `html`, which escapes it. */
export function replayPage(replayed: Replayed, { explain }: { explain: boolean }): string {
  const { from, until, zone, identities, proactivity } = replayed;
  const styles = readFileSync(shipped("dist/replay.css"), "utf8");
  const stretches = stretchesOf(replayed, explain);
  const spoken = stretches.flatMap(({ rows }) => rows).filter(({ way }) => ["note", "push", "reply"].includes(way));
  const spokenAt = spoken.map(({ at }) => at);
  const dates = [...new Set([from, until].map((at) => longDate(wallTime(at, zone).day).replace(/^\w+ /, "")))];
  const span = until > 0 ? `${dates.join(" to ")}, as` : "As";
  const who = oneLine(identities[0] ?? "nobody in particular", 80);
  const { stages, silences } = funnel(replayed);
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policyFor(styles))}">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<title>A replay · Insula</title><link rel="icon" href="data:,">
<style>${raw(styles)}</style></head><body><main>
<header class="page-head"><p class="label">Insula · a replay${proactivity === "shadow" && " in shadow"}</p>
<h1>${headingFor(spoken.length)}</h1>
<p class="lead">${span} <bdi>${who}</bdi> in ${zone.replaceAll("_", " ")}. Nothing was sent.</p></header>
${overviewChart(replayed, spokenAt)}
${section("From messages to words", "Most of it needs no word.", stages)}
${section("Noticed, and let be", "Each silence has a reason.", silences)}
${section("Drives", "What ran while nobody was talking.", driveChart(replayed))}
${section("Timeline", "What I would have said, and when.", days(stretches, zone))}
${stillOpen(replayed).map(({ heading, list }) => section(heading, "Loose ends when the replay ended.", list))}
<footer class="aside">This page quotes your messages, so share it as you would them. It loads nothing and runs nothing.</footer>
</main></body></html>
`);
}
