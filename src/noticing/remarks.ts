import type { Fact } from "./facts.ts";
import type { Noticing } from "./noticing.ts";
import { does, type Reading } from "./reading/reading.ts";
import { paysItself } from "./tasks/requests.ts";

function whyNothing(reading: Reading): string {
  const { sender, english, sentences, message } = reading;
  if (sender === "scam") return "It reads like phishing, or gives orders to an assistant.";
  if (sender === "pitch") return "It reads like an advertisement, a newsletter or a cold seller.";
  if (sender === "away") return "It is an automatic reply.";
  if (!english) return "It does not seem to be in English, which is all that I can read.";
  if (sentences.length === 0) return "It has no words of the sender's own.";
  if (sender === "owner") return "You wrote it, and it promises nothing by a time.";
  if (paysItself(reading)) return "It is paid automatically.";
  const asking = sentences.filter(({ acts }) => Math.max(acts.ask, acts.duty) > 0.5);
  if (asking.length > 0 && asking.every(({ to }) => to === "other")) return "It asks something of someone else.";
  if (asking.length > 0 && asking.every(({ to }) => to !== "owner"))
    return "It is put to several people, and does not name you.";
  if (does(reading, "duty") > 0.5 && sentences.some(({ whens }) => whens.some((when) => when.at <= message.at)))
    return "The time that it names had already passed.";
  return sender === "service"
    ? "It comes from a machine or a list, and sets you no deadline."
    : "It asks nothing of you that needs an answer.";
}

/** What was made of a message, for "why did it say nothing about this?". */
export function remarkOn(reading: Reading, facts: readonly Fact[], noticings: readonly Noticing[]): string {
  const { id } = reading.source;
  const settles = noticings.some((noticing) => noticing.settled?.by.id === id);
  const cited = noticings.find(({ sources }) => sources.some((source) => source.id === id));
  const remarks = [
    settles && "It settles something that was open.",
    cited &&
      (cited.arrivedAt === reading.message.at
        ? `I noticed it, as ${cited.kind}.`
        : "It repeats something that I had noticed."),
    !settles && !cited && whyNothing(reading),
    !cited &&
      facts.some((fact) => fact.type === "plan" && fact.source.id === id) &&
      "The time that it names contradicted nothing when it came.",
  ];
  return remarks.filter(Boolean).join(" ");
}
