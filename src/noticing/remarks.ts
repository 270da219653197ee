import { bestChance, genuine, type Unlabelled } from "../extraction/findings.ts";
import { type AnalysedMessage, LIKELY, timesOf } from "./analysed-message.ts";
import { type Noticing, sameSource } from "./noticing.ts";

const UNLABELLED: Record<Unlabelled, string> = {
  spam: "Your provider marked it as spam, or it failed its sender checks.",
  automatic: "It is an automatic reply.",
  unread: "Its body could not be read.",
  empty: "It has no words of the sender's own.",
  foreign:
    "It is not in English, German, Spanish, French, Portuguese, Italian or Dutch, which are all that I can read.",
  "plainly-bulk": "It reads like an advertisement, a newsletter or a cold seller.",
};

function whyNothing({ message, findings }: AnalysedMessage): string {
  const { unlabelled, sender, sentences } = findings;
  if (unlabelled) return UNLABELLED[unlabelled];
  if (!sender) return "You wrote it, and it promises and asks nothing.";
  if (genuine(findings) < LIKELY) {
    if (sender.scam > Math.max(sender.bulk, sender.auto))
      return "It reads like phishing, or gives orders to an assistant.";
    return UNLABELLED[sender.auto > sender.bulk ? "automatic" : "plainly-bulk"];
  }
  if (bestChance(sentences, "autopay") >= LIKELY) return "It is paid automatically.";
  if (bestChance(sentences, "due", "travel", "home") >= LIKELY) {
    const hasPassed = timesOf(sentences, "limit", "at").some(({ time }) => time.at <= message.at);
    return hasPassed ? "The time that it names had already passed." : "It names no time that I could read.";
  }
  if (bestChance(sentences, "elsewhere", ...(findings.bystander ? (["ask"] as const) : [])) >= LIKELY)
    return "It asks something of someone else, or of a crowd.";
  if (bestChance(sentences, "ask", "due", "account") >= 0.2)
    return "It may ask something of you, but I was not sure enough.";
  return sender.service > sender.person
    ? "It comes from a service, and sets you no deadline."
    : "It asks nothing of you that needs an answer.";
}

/** What was made of a message, for "why did it say nothing about this?". */
export function remarkOn(analysed: AnalysedMessage, noticings: readonly Noticing[], hasPlan: boolean): string {
  const { message } = analysed;
  const settles = noticings.some(({ settled }) => settled && sameSource(settled.by, message));
  const cited = noticings.find(({ sources }) => sources.some((source) => sameSource(source, message)));
  const remarks = [
    settles && "It settles something that was open.",
    cited &&
      (cited.arrivedAt === message.at
        ? `I noticed it, as ${cited.kind}.`
        : "It repeats or changes something that I had noticed."),
    !settles && !cited && whyNothing(analysed),
    !cited && hasPlan && "The time that it names contradicted nothing when it came.",
  ];
  return remarks.filter(Boolean).join(" ");
}
