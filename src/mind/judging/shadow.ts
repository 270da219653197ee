import { DAY, HOUR } from "../../events/time.ts";
import { saveShadow, shadowOf, worthAWordSince } from "../../store/noticed/shadow.ts";
import { worded } from "../../store/noticed/worded.ts";
import type { SpeakingContext } from "../moment.ts";
import { say } from "../say.ts";

const TRIAL_MS = 7 * DAY;
// This runs with maintenance, so the start of a trial is known only to within its longest interval.
const STARTED_WITHIN_MS = HOUR;
const MOST_LISTED = 5;

function report(claims: string[]): string {
  const listed = claims.slice(0, MOST_LISTED).map((claim) => `- ${claim}`);
  if (claims.length > MOST_LISTED) listed.push(`- and ${claims.length - MOST_LISTED} more`);
  const things = claims.length === 1 ? "1 thing" : `${claims.length} things`;
  return [
    `After a week in shadow, ${claims.length === 0 ? "I found nothing worth a word." : `I would have told you ${things}:`}`,
    ...listed,
    "To let me speak from now on, run: insula config set proactivity notice",
  ].join("\n");
}

/** Shadow is a trial, and must not go on unnoticed for ever: after a week, one note says how it went. */
export async function reportOnShadow(moment: SpeakingContext): Promise<void> {
  const { store, settings, now } = moment;
  if (!settings.reportsOnShadow) return;
  const { since, toldAt } = await shadowOf(store);
  const inShadow = settings.proactivity === "shadow";
  if (inShadow === (since === null)) return saveShadow(store, { since: inShadow ? now : null, toldAt: null });
  if (since === null || toldAt !== null || now < since + TRIAL_MS) return;
  const noticings = await worthAWordSince(store, since - STARTED_WITHIN_MS);
  const claims = (await worded(store, noticings, settings.zone)).map(({ claim }) => claim);
  await saveShadow(store, { since, toldAt: now });
  await say(moment, {
    origin: "health",
    via: "note",
    text: report(claims),
    subject: `shadow:${since}`,
    discreet: "My week in shadow is over.",
    entry: {
      wake: "shadow",
      whyILooked: "I have been in shadow for a week.",
      whatINoticed: `The gate would have let ${claims.length} through.`,
      why: "You cannot judge a trial without seeing how it went.",
    },
  });
}
