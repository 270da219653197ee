import type { Guarantee } from "./oracle/view.ts";

export interface PlantedFault {
  name: string;
  /** What the oracle must say of it. */
  breaks: Guarantee;
  file: string;
  /** Text that the file holds once, and what takes its place in the bundle. */
  right: string;
  wrong: string;
}

/** Mistakes that a reviewer might let through, at least one for each promise. Most do no harm until something else goes wrong. */
export const PLANTED: PlantedFault[] = [
  {
    name: "a source's cursor is saved before its mail",
    breaks: "nothing accepted is lost",
    file: "src/mind/listening/polls.ts",
    right: 'if (result.status === "failed") return fail(result);',
    wrong: "$& await changeListener(mind.store, claim, { cursor: JSON.stringify(result.cursor) });",
  },
  {
    name: "an act that was in flight at a crash is tried again",
    breaks: "nothing is said twice",
    file: "src/mind/outbox/acts.ts",
    right: 'await finish(moment, handlerFor(handlers, act.kind), act, "unconfirmed", LOST);',
    wrong: "await release(moment.store, act.key, moment.now, LOST);",
  },
  {
    name: "a try that threw counts as sent",
    breaks: "sent is true",
    file: "src/mind/outbox/acts.ts",
    right: '{ status: "unconfirmed", detail: describe(error) }',
    wrong: '{ status: "sent" }',
  },
  {
    name: "a model call is not counted until its cost comes back",
    breaks: "no cap is passed",
    file: "src/mind/spend/metered.ts",
    right: "model: model.name, micros }",
    wrong: "model: model.name, micros: 0 }",
  },
  {
    name: "a wake that may have arrived is given back to the day's limit",
    breaks: "no cap is passed",
    file: "src/drives/waking/outcomes.ts",
    right: "if (mayHaveArrived) return;",
    wrong: "",
  },
  {
    name: "a delayed push does not look at the clock again",
    breaks: "quiet hours hold",
    file: "src/mind/delivery/pushes.ts",
    right: "quietUntil(now, settings, payload.cannotWait)",
    wrong: "undefined",
  },
  {
    name: "after downtime only the latest missed dose is told",
    breaks: "a missed dose alerts once",
    file: "src/mind/care/care.ts",
    right: "unlogged(late.slice(0, -1))",
    wrong: "[]",
  },
  {
    name: "the journal keeps an agent's words as they came",
    breaks: "no secret shows",
    file: "src/door/tell-owner.ts",
    right: "hideSecrets(request.entry.whatINoticed).text",
    wrong: "request.entry.whatINoticed",
  },
  {
    name: "a message leaves the queue when the extractor is killed, or missing",
    breaks: "nothing accepted is lost",
    file: "src/mind/extracting/lane.ts",
    right: "return inMoment(mind, mind.clock(), (moment) => rest(moment, error));",
    wrong: "await dequeue(mind.store, unread); $&",
  },
  {
    name: "a message that the model failed on is not tried again, even by the next model",
    breaks: "nothing accepted is lost",
    file: "src/mind/extracting/retries.ts",
    right: "if (at <= event.at + days * DAY)",
    wrong: "if (now - event.at < DAY)",
  },
  {
    name: "a slow extraction writes over what the owner changed meanwhile",
    breaks: "a choice holds until it is undone",
    file: "src/mind/extracting/saving.ts",
    right: "throw new Outdated();",
    wrong: ";",
  },
  {
    name: "a daily reminder forgets, in a new zone, that today's was told",
    breaks: "a reminder comes once",
    file: "src/mind/instructions/reminders.ts",
    right: "? now : sameOnTheWall",
    wrong: "? now : keptAt",
  },
  {
    name: "a delayed push does not look at the owner's hours again",
    breaks: "a rule binds",
    file: "src/mind/delivery/pushes.ts",
    right: "if (ruled) return",
    wrong: "if (false) return",
  },
  {
    name: "an undone wrong call keeps its lesson",
    breaks: "a choice holds until it is undone",
    file: "src/mind/choices/undo.ts",
    right: "&& !was.hasLesson",
    wrong: "&& was.hasLesson",
  },
  {
    name: "mail that is taken out of the trash stays closed",
    breaks: "mail is followed",
    file: "src/sources/mail/mailbox.ts",
    right: "if (caughtUpAt !== undefined)",
    wrong: "if (caughtUpAt === undefined)",
  },
  {
    name: "mail that is binned after it was read stays open",
    breaks: "mail is followed",
    file: "src/mind/listening/bins.ts",
    right: "await closeIfBinned(moment, mail(id));",
    wrong: "",
  },
  {
    name: "a renewed refresh token is kept only in memory",
    breaks: "a sign-in lasts",
    file: "src/sources/mail/oauth.ts",
    right: "await network.keepSignIn?.({ ...account, password: newest });",
    wrong: "",
  },
  {
    name: "an access token that ends early is taken for a refused sign-in",
    breaks: "a sign-in lasts",
    file: "src/sources/mail/connection.ts",
    right: "if (!(Object(error) as ImapError).authenticationFailed) throw error;",
    wrong: "throw error;",
  },
];
