import { BODY } from "../src/extraction/span.ts";
import { saveNoticing } from "../src/store/noticed/noticings.ts";

const PERSON = { person: 1, service: 0, bulk: 0, scam: 0, auto: 0 };

/** For a test that turns on just how sure the extractor is. `script` gives a text's labels, or why it has none. */
export const scriptedExtractor = (script = {}) => ({
  async read({ message: { text, fromOwner } }) {
    const given = script[text];
    if (typeof given === "string") return { model: "scripted", unlabelled: given, sentences: [] };
    const whole = { part: BODY, start: 0, end: text.length, labels: given, times: [], sums: [] };
    return { model: "scripted", sender: fromOwner ? undefined : PERSON, sentences: given ? [whole] : [] };
  },
  compare: async () => ({}),
  privacyOf: async () => 0,
});

/** A message, and a noticing that quotes all of it. */
export async function noticed(dana, { from, text }, more) {
  const id = await dana.receives({ from, text });
  const { now } = dana.world;
  const noticing = {
    id: `noticing-${id}`,
    subject: `noticing-${id}`,
    sources: [{ source: "sms", id, quote: { part: BODY, start: 0, end: text.length } }],
    place: { source: "sms", thread: from, person: from, personName: from, group: false },
    arrivedAt: now,
    newestAt: now,
    closesAt: null,
    sure: 0.9,
    news: 0,
    ...more,
  };
  await dana.change(({ store }) => saveNoticing(store, noticing, now));
  return noticing;
}
