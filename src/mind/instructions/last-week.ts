// What rules would have changed in the last week: the gate is run over each noticing with them and without.

import { DAY } from "../../events/time.ts";
import { firstWordAhead, type PlannedWord } from "../../gate/ahead.ts";
import { isRuledBy, ruleInputOfMessage } from "../../gate/instructions/fitting.ts";
import { holdsAt } from "../../gate/instructions/hours.ts";
import type { Rule } from "../../gate/instructions/rule.ts";
import { wishesAbout } from "../../gate/instructions/wishes.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { citedSource, lastMessages } from "../../store/heard/messages.ts";
import { decidedSince } from "../../store/noticed/history.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { ruleInputOfNoticing } from "../judging/facts.ts";
import type { StoreContext, TimeContext } from "../moment.ts";
import { ofMessages } from "./messages.ts";

const WEEK = 7 * DAY;
const MOST_HOLDS = 12;
const MOST_LOOKED_AT = 1000;

/** Its first word under these rules, up to `lastAt`. */
function firstWord(
  { settings }: TimeContext,
  noticing: Noticing,
  wishesAt: (at: number) => ReturnType<typeof wishesAbout>,
  lastAt: number,
): Promise<PlannedWord | undefined> {
  const { zone, quietHours } = settings;
  const facts = {
    zone,
    quietHours,
    noticing: { ...noticing, settled: undefined },
    sourcesRead: true,
    markedDone: false,
    cleared: [],
  };
  const reach = { fromAt: noticing.newestAt, lastAt, mostHolds: MOST_HOLDS };
  return firstWordAhead((at) => ({ ...facts, now: at, ...wishesAt(at) }), reach);
}

function changeFrom(was: PlannedWord | undefined, would: PlannedWord | undefined): string | undefined {
  if (!would) return was && "kept back # that I told you";
  if (would.via === "push" && was?.via !== "push") return "pushed # more";
  if (would.via === "note" && was?.via === "push") return "left # as a note, in place of a push";
  if (!was || would.at < was.at) return "told you # sooner";
  return would.at > was.at ? "told you # later" : undefined;
}

async function changesToNoticings(moment: StoreContext, added: Rule[], standing: Rule[]): Promise<string[]> {
  const { store, settings, now } = moment;

  const changes: string[] = [];
  for (const { noticing, doneAt } of await decidedSince(store, now - WEEK, MOST_LOOKED_AT)) {
    if (noticing.asked) continue;
    const input = ruleInputOfNoticing(noticing, await citedBy(store, noticing), settings.zone);
    const all = [...standing, ...added];
    if (!added.some((rule) => isRuledBy(rule, input, all))) continue;
    const settler = noticing.settled && (await citedSource(store, noticing.settled.by));
    const lastAt = Math.min(now, doneAt ?? now, settler?.at ?? now);
    const under = (rules: Rule[]) =>
      firstWord(moment, noticing, (at) => wishesAbout(noticing, input, rules, { at, zone: settings.zone }), lastAt);
    const [was, would] = [await under(standing), await under(all)];
    const change = Math.max(was?.at ?? 0, would?.at ?? 0) >= now - WEEK && changeFrom(was, would);
    if (change) changes.push(change);
  }
  return changes;
}

async function relays({ store, settings, now }: StoreContext, added: Rule[], all: Rule[]): Promise<string[]> {
  if (added.length === 0) return [];
  const { messages } = await lastMessages(store, MOST_LOOKED_AT);
  const received = messages.filter(({ at, fromOwner }) => at >= now - WEEK && !fromOwner);
  const relayed = received.filter((message) =>
    added.some((rule) => {
      const asked = ofMessages(rule, message);
      return asked && holdsAt(rule, message.at, settings.zone) && isRuledBy(asked, ruleInputOfMessage(message), all);
    }),
  );
  return relayed.map(() => "pushed % right away");
}

/** One sentence, or none for rules that are not about what is noticed. Their starts and ends are left aside. */
export async function lastWeekUnder(
  moment: StoreContext,
  rules: readonly Rule[],
  standing: Rule[],
): Promise<string | undefined> {
  const added = rules.flatMap(({ from, until, ...rule }) => {
    if (["remind", "await", "loose-ends", "group"].includes(rule.effect)) return [];
    return until ? { ...rule, until: new Date(moment.now + 1).toISOString() } : rule;
  });
  if (added.length === 0) return undefined;
  const hasty = added.filter(({ effect }) => effect === "right-away");
  const relayed = await relays(moment, hasty, [...standing, ...added]);
  const others = relayed.length > 0 ? added.filter((rule) => !hasty.includes(rule)) : added;
  const changes = [...relayed, ...(await changesToNoticings(moment, others, standing))];
  const said = [...new Set(changes)].map((change) => {
    const count = changes.filter((one) => one === change).length;
    return change.replace(/[#%]/, (mark) => `${count} ${mark === "#" ? "thing" : "message"}${count === 1 ? "" : "s"}`);
  });
  return `In the last week it would have ${said.join(", and ").replace(/(things?) more/, "more $1") || "changed nothing"}.`;
}
