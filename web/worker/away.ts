const LOOK_EVERY_MS = 3000;

/** It asks for nothing, so no cache can hold an app that is older than its daemon. */
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Insula</title>
<body style="margin: 0; background: light-dark(#f5f2ea, #121817); font: 1.125rem/1.5 Georgia, serif">
<main style="max-width: 26rem; margin: 28vh auto 0; padding: 0 1.5rem">
<h1 style="font-weight: 400; line-height: 1.15">Insula cannot be reached.</h1>
<p>It may be stopped, or this device may be offline. While it is stopped, no dose is watched and nothing is pushed.</p>
<p>This page comes back by itself.</p>
</main>
<script>
setInterval(() => fetch(location.pathname).then(({ ok }) => ok && location.reload(), () => {}), ${LOOK_EVERY_MS});
</script>`;

/** One of the app's pages, or else ours for a daemon that is away. A proxy answers for one with a 5xx. */
export async function pageOrAway(request: Request): Promise<Response> {
  const answer = await fetch(request).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  return new Response(PAGE, { status: 503, headers: { "content-type": "text/html" } });
}
