import { type AnalysedMessage, citationOf } from "../analysed-message.ts";
import type { Noticing } from "../noticing.ts";

const AN_ANSWER = /^[👍👎👌✅]\p{Emoji_Modifier}?\uFE0F?$/u;

/** A thumbs-up, or the like, on one line. */
export const answersALine = (
  message: AnalysedMessage["message"],
): message is AnalysedMessage["message"] & { replyTo: string } =>
  message.source !== "mail" && message.replyTo !== undefined && AN_ANSWER.test(message.text);

/** Of what rests on the line that it marks, it answers the asks. Like "will do", it leaves a deadline standing. */
export const answeredBy = ({ message }: AnalysedMessage, onThatLine: readonly Noticing[]): Noticing[] =>
  onThatLine
    .filter(({ kind, settled }) => !settled && kind === (message.fromOwner ? "waiting" : "awaiting"))
    .map((noticing) => ({
      ...noticing,
      settled: { how: message.fromOwner ? "answered" : "resolved", by: citationOf(message) },
    }));
