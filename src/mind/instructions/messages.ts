// The rules that are about a message itself, and so need no extractor: "right away", and a reply that is waited for.

import { DAY, SECOND, utc } from "../../events/time.ts";
import { BODY, SUBJECT } from "../../extraction/span.ts";
import { fits, isRuledBy, ruleInputOfMessage } from "../../gate/instructions/fitting.ts";
import { holdsAt } from "../../gate/instructions/hours.ts";
import type { Rule } from "../../gate/instructions/rule.ts";
import { isTopic } from "../../gate/instructions/vocabulary.ts";
import { citationOf, placeOf } from "../../noticing/analysed-message.ts";
import { relayId } from "../../noticing/noticing.ts";
import { recentInThread, type StoredMessage } from "../../store/heard/messages.ts";
import { type Instruction, standingInstructions } from "../../store/noticed/instructions.ts";
import { noticingRecord, saveNoticing } from "../../store/noticed/noticings.ts";
import type { StoreContext } from "../moment.ts";
import { askedId, saveWithReminders } from "./reminders.ts";

const MOST_QUOTED = 240;
const MOST_LINES_BEFORE = 5;

/** A kind is something that is noticed, and an advertisement that names a topic is not news of it. */
export function ofMessages(rule: Rule, { bulk }: StoredMessage): Rule | undefined {
  const about = rule.about.filter(
    ({ who, chat, topic, sum }) => !sum && !isTopic(topic ?? "") && (who ?? chat ?? !bulk),
  );
  return about.length > 0 || (rule.about.length === 0 && !bulk) ? { ...rule, about } : undefined;
}

async function relay({ store, now }: StoreContext, message: StoredMessage): Promise<void> {
  const { at, subject, text } = message;
  const [part, words] = subject?.trim() && !/^re:/i.test(subject) ? [SUBJECT, subject] : [BODY, text];
  const end = words.length <= MOST_QUOTED ? words.length : words.slice(0, MOST_QUOTED).search(/\s\S*$|$/);
  const id = relayId(message);
  const sources = [{ ...citationOf(message), quote: { part, start: 0, end } }];
  const times = { arrivedAt: at, newestAt: at, closesAt: null };
  if (await noticingRecord(store, id)) return;
  await saveNoticing(
    store,
    { id, kind: "waiting", asked: "relay", subject: id, sources, place: placeOf(message), ...times, sure: 1, news: 0 },
    now,
  );
}

async function settle(
  { store, now }: StoreContext,
  { id }: Instruction,
  rule: Rule,
  message: StoredMessage,
  rules: Rule[],
) {
  const input = ruleInputOfMessage(message);
  if (!rule.about.some(({ topic, ...whom }) => fits(whom, input, rules))) return;
  // "Yes, that's fine" is about whatever it answers.
  const before = await recentInThread(store, message, { since: 0, until: message.at, most: MOST_LINES_BEFORE });
  const said = new Set([message, ...before].flatMap((one) => [...ruleInputOfMessage(one).said]));
  const record = await noticingRecord(store, askedId(id, rule, Date.parse(rule.at ?? "")));
  if (!record || record.noticing.settled || !isRuledBy(rule, { ...input, said }, rules)) return;
  await saveNoticing(store, { ...record.noticing, settled: { how: "resolved", by: citationOf(message) } }, now);
}

export async function applyRulesTo(moment: StoreContext, message: StoredMessage): Promise<void> {
  const { store, settings, now } = moment;
  if (message.fromOwner || message.spam || message.dmarcFailed || message.automatic) return;
  const standing = await standingInstructions(store, now);
  const rules = standing.flatMap(({ rules }) => rules);
  const binds = (rule: Rule) =>
    holdsAt(rule, now, settings.zone) && isRuledBy(rule, ruleInputOfMessage(message), rules);
  // Chats stamp their lines to the second.
  for (const instruction of standing.filter(({ at }) => message.at > at - SECOND)) {
    for (const rule of instruction.rules) {
      if (rule.effect === "await" && !message.bulk) await settle(moment, instruction, rule, message, rules);
      if (rule.effect !== "right-away" || message.at < now - DAY) continue;
      const asked = ofMessages(rule, message);
      if (!asked || !binds(asked) || rules.some((other) => other.effect === "leave-alone" && binds(other))) continue;
      await relay(moment, message);
      const ended = instruction.rules.map((one) => (one === rule ? { ...rule, until: utc(now) } : one));
      if (rule.once) await saveWithReminders(moment, { ...instruction, rules: ended });
    }
  }
}
