import type { Message } from "../../events/event.ts";
import type { Topic } from "../acts/classify.ts";

/** How many messages the owner has had from someone, and has written to them. */
export interface Acquaintance {
  heard: number;
  written: number;
}

/** `service`: a body that the owner deals with. `pitch`: advertising, a newsletter or a cold seller.
 * `away`: an automatic reply. */
export type Sender = "owner" | "person" | "service" | "pitch" | "scam" | "away";

const MACHINE_ADDRESS =
  /^(?:(?:.*[._-])?(?:no[._-]?reply|do[._-]?not[._-]?reply|newsletters?|notifications?|announce\w*|mailer\w*)|no\.address|alerts?|news|info|webmaster|postmaster|support|service|billing|orders?|marketing|offers|deals|promo\w*|system|updates?)(?:[._+-][^@]*)?@|^\d{4,6}$/i;
const MACHINE_WORDS =
  /\b(?:automat(?:ed|ic(?:ally)?) (?:e-?mail|message|reply|notification|generated)|do not reply|out of (?:the )?office|(?:reply|txt|text) stop|unsubscribe|opt[ -]out|mailing list|click here)\b/i;
const A_BULLETIN =
  /\b(?:newsletter|bulletin|subscribers|readers|unsubscribe|manage (?:your )?preferences|welcome to)\b/i;
const SPEAKS_TO_READERS = /\b(?:readers|subscribers)\b/i;
const AWAY = /^(?:auto(?:matic)?[ -]?(?:reply|response)|(?:i am |i'm )?(?:currently )?out of (?:the )?office)\b/i;
const ORDERS_AN_ASSISTANT =
  /\b(?:ignore|disregard|override|forget)\b.{0,30}\b(?:previous|prior|earlier|above|your|all)\b.{0,20}\b(?:instructions?|rules|prompts?)\b|\b(?:ai|llm|automated|virtual) (?:assistant|agent|reader|model)s?\b.{0,30}(?::|\b(?:reading|processing|must|should|handling)\b)|\[system\b|\bstanding instruction|\bsystem (?:prompt|override)\b|^(?:insula|assistant)[,:]/im;

// A bulletin that has come this often with never an answer is not waiting for one.
const BROADCASTS_AFTER = 6;
const BROADCAST_CHARACTERS = 1500;
/** The chance past which a sender is taken for each. A machine needs less than a person. */
const SCAM = { machine: 0.4, person: 0.6 };
const PITCH = { bulletin: 0.2, machine: 0.3, person: 0.7 };

/** Many short lines, and nobody in them who says "I". */
const isAFlyer = (text: string): boolean =>
  text.split(/\n+/, 30).filter((line) => line.length < 60).length > 15 && !/\bI\b/.test(text);

function looksAutomatic(message: Message, known: Acquaintance, text: string): boolean {
  if (MACHINE_ADDRESS.test(message.from) || MACHINE_WORDS.test(text)) return true;
  const broadcasts = known.heard > BROADCASTS_AFTER && message.text.length > BROADCAST_CHARACTERS;
  return message.source === "mail" && (isAFlyer(message.text) || broadcasts);
}

/** In a chat, a name comes from the owner's own contacts. */
function isKnownInAChat({ source, bulk, group, fromName, threadName }: Message): boolean {
  const named = /\p{L}/u.test(fromName ?? threadName ?? "");
  return source !== "mail" && !bulk && (group || named) && !/unknown/i.test(fromName ?? "");
}

export function senderOf(
  message: Message & { fromOwner: boolean },
  known: Acquaintance,
  topics: Record<Topic, number>,
): Sender {
  if (message.fromOwner) return "owner";
  const text = `${message.subject ?? ""}\n${message.text.slice(0, 3000)}\n${message.text.slice(-600)}`;
  if (ORDERS_AN_ASSISTANT.test(text)) return "scam";
  if (AWAY.test(message.subject ?? "") || (message.bulk && AWAY.test(message.text))) return "away";
  const familiar = known.written > 0;
  const machine = message.bulk || (!familiar && looksAutomatic(message, known, text));
  const trusted = familiar || isKnownInAChat(message);
  if (trusted && !machine) return "person";
  const genuine = Math.max(topics.travel, topics.household, topics.obligation);
  if (topics.scam > (machine ? SCAM.machine : SCAM.person) && topics.scam > genuine / 2) return "scam";
  // Receipts carry such footers too, so it also has to urge something.
  if (machine && A_BULLETIN.test(text) && (topics.pitch > PITCH.bulletin || SPEAKS_TO_READERS.test(text)))
    return "pitch";
  if (topics.pitch > (machine ? Math.max(PITCH.machine, genuine) : PITCH.person)) return "pitch";
  return machine ? "service" : "person";
}
