import { DAY } from "../../../events/time.ts";
import { isBeyondVeto } from "../../../gate/veto.ts";
import type { Noticing } from "../../../noticing/noticing.ts";
import { citedSource, recentInThread } from "../../../store/heard/messages.ts";
import { addDeed } from "../../../store/mind/turns.ts";
import { toldBetween } from "../../../store/noticed/history.ts";
import { noticingRecord } from "../../../store/noticed/noticings.ts";
import { addEntry } from "../../../store/said/journal.ts";
import { fromTemplate, whyOutdated } from "../../judging/speaker.ts";
import type { StoreContext } from "../../moment.ts";
import { clipped, joined, localTime, section, shownEntry, shownMessage } from "../../quoting.ts";
import { entryOf, type Turn } from "../../turns/turn.ts";
import { accountIn } from "../account.ts";
import type { TurnStrategy } from "./strategy.ts";

/** Advice, and no more: it never reaches the gate. */
async function howTheyFared({ store, now }: StoreContext, { kind }: Noticing) {
  const told = await toldBetween(store, { after: now - 30 * DAY, before: now - DAY, most: 60 });
  const alike = told.filter(({ noticing }) => noticing.kind === kind);
  const ignored = alike.filter(({ noticing, doneAt }) => !noticing.settled && doneAt === null).length;
  return alike.length === 0 ? [] : [{ kind, told: alike.length, with_no_sign_of_use: ignored }];
}

/** Silence must be chosen, with a reason. A refusal in prose, a blank, or an alert that was written and not sent has none. */
async function whySilenceFails({ store }: StoreContext, { brief, counts }: Turn, closing: string) {
  if (counts.triedWords > 0 || counts.slips > 0) return "The model's call went wrong, so I used my own words.";
  const { whatINoticed, why } = accountIn(closing);
  if (!whatINoticed || !why) return "The model neither spoke nor gave a reason, so I used my own words.";
  const record = await noticingRecord(store, brief.saying?.noticing ?? "");
  const stands = brief.tells === "push" && record && isBeyondVeto(record.noticing);
  return stands ? "The model would have said nothing, which is not for it to decide of this." : undefined;
}

export const speakingUp: TurnStrategy = {
  neverRetried: true,
  stale: whyOutdated,

  async task(moment, { brief }) {
    const {
      store,
      settings: { zone },
      now,
    } = moment;
    const { noticing } = (await noticingRecord(store, brief.saying?.noticing ?? "")) ?? {};
    if (!noticing) throw new Error("The noticing is gone.");
    const cited = [];
    for (const source of noticing.sources.slice(-6)) {
      const found = await citedSource(store, source);
      if (found) cited.push(found.type === "message" ? shownMessage(found, zone, 2000) : shownEntry(found, zone));
    }
    const around = await recentInThread(store, noticing.place, { since: 0, until: now, most: 10 });
    const closes = noticing.closesAt === null ? undefined : localTime(noticing.closesAt, zone);
    return joined(
      section(
        "noticing",
        [{ id: noticing.id, kind: noticing.kind, draft: clipped(brief.saying?.text ?? "", 600), closes }],
        4000,
      ),
      section("cited", cited, 10_000),
      section(
        "its_thread",
        around.map((message) => shownMessage(message, zone, 400)),
        4000,
        { reversed: true },
      ),
      section("how_earlier_words_fared", await howTheyFared(moment, noticing), 300),
      `This is speaking up. The gate found this worth a ${brief.tells}. Check it against the messages. If it holds, say ` +
        "it once with tell_owner. If it is wrong or already seen to, call no tool, and give the reason in your two closing lines. " +
        "Where such words were ignored, be " +
        "shorter and more exact: that is no reason for silence.",
      noticing.kind === "waiting" &&
        "Someone is waiting. In the same round, draft a short reply with loose_ends, leaving [brackets] for what only " +
          "your owner can decide, and tell them that a draft is under Loose ends, not sent.",
    );
  },

  async done(moment, turn, closing) {
    if (turn.counts.words > 0) return;
    const overruled = await whySilenceFails(moment, turn, closing);
    if (overruled) await fromTemplate(moment, turn);
    await addEntry(moment.store, { ...entryOf(turn), why: "I gave no reason.", at: moment.now });
    await addDeed(moment.store, { at: moment.now, turn: turn.id, text: overruled ?? "Checked it, and said nothing." });
  },

  failed: fromTemplate,
};
