import { type MessageParts, partOf, type Range } from "../../extraction/span.ts";
import { type Noticing, sameSource } from "../../noticing/noticing.ts";
import type { StoredMessage } from "../heard/messages.ts";
import { reindexMessage } from "../mind/search.ts";
import { noticingsCiting } from "../noticed/noticings.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { unquoteLessons } from "./quotes.ts";

export type Reword = (text: string) => string;

export const reworded = <Message extends MessageParts>(message: Message, reword: Reword): Message => ({
  ...message,
  subject: message.subject && reword(message.subject),
  text: reword(message.text),
});

/** Moves a span of the message as it was to where the same words stand now. */
const moving =
  (message: MessageParts, reword: Reword) =>
  <Stretch extends Range>(range: Stretch, part: number): Stretch => {
    const moved = (offset: number) => reword(partOf(message, part).slice(0, offset)).length;
    return { ...range, start: moved(range.start), end: moved(range.end) };
  };

/** What was said and journaled about a noticing. The gate is not asked again. */
async function rewordWords(store: Store, noticing: string, reword: Reword): Promise<void> {
  const words = rowsOf(store, "words").select(["id", "text", "entry"]).where("noticing", "=", noticing);
  for (const word of await words.execute()) {
    await changing(store, "words")
      .set({ text: reword(word.text) })
      .where("id", "=", word.id)
      .execute();
    const entry = await rowsOf(store, "journal").selectAll().where("id", "=", word.entry).executeTakeFirst();
    if (!entry) continue;
    const texts = { what_noticed: reword(entry.what_noticed), why: reword(entry.why) };
    await changing(store, "journal").set(texts).where("id", "=", entry.id).execute();
  }
}

async function rewordNoticing(store: Store, noticing: Noticing, message: StoredMessage, reword: Reword) {
  const move = moving(message, reword);
  const { id, place, wording } = noticing;
  const sources = noticing.sources.map((one) => {
    const { quote, amount } = one;
    if (!sameSource(one, message)) return one;
    return { ...one, quote: quote && move(quote, quote.part), amount: amount && move(amount, amount.part) };
  });
  const title = place.title && reword(place.title);
  const next: Noticing = { ...noticing, sources, place: { ...place, title }, wording: wording && reword(wording) };
  await changing(store, "noticings")
    .set({ noticing: JSON.stringify(next) })
    .where("id", "=", id)
    .execute();
  await rewordWords(store, id, reword);
}

/** Takes words out of a stored message, and out of what was made of it. What was open stays open. */
export async function rewordMessage(store: Store, message: StoredMessage, reword: Reword): Promise<void> {
  const move = moving(message, reword);
  const { source, id, subject = null, text, findings, plan } = reworded(message, reword);
  const sentences = findings?.sentences.map((one) => ({
    ...move(one, one.part),
    times: one.times.map((time) => move(time, one.part)),
    sums: one.sums.map((sum) => move(sum, one.part)),
  }));
  const row = changing(store, "messages")
    .where("id", "=", id)
    .where("source", "=", source)
    .set({
      subject,
      text,
      findings: findings && JSON.stringify({ ...findings, sentences }),
      plan: plan?.quote && JSON.stringify({ ...plan, quote: move(plan.quote, plan.quote.part) }),
    });
  for (const { seq } of await row.returning("seq").execute()) await reindexMessage(store, seq);
  await unquoteLessons(store, [message]);
  for (const noticing of await noticingsCiting(store, message)) await rewordNoticing(store, noticing, message, reword);
}
