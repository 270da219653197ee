import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { DAY, HOUR } from "../../events/time.ts";
import { BODY } from "../../extraction/span.ts";
import { lessonWordsOf, weighed } from "../../gate/lessons.ts";
import { KINDS, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { dropBefore } from "../../store/keeping/expiry.ts";
import { sweep } from "../../store/keeping/leaving-out.ts";
import { removeLesson, storedLessons } from "../../store/noticed/lessons.ts";
import { chooseOnNoticing } from "../choices/choices.ts";
import { looseEnds } from "../loose-ends/list.ts";
import { inMoment } from "../moment.ts";
import { giveVerdict, learned, shouldHaveCaught } from "./learning.ts";

/** A stand-in that takes each message for an ask, as surely as the percentage at its end says. */
const extractor = {
  async read({ message: { text } }) {
    const ask = Number(/(\d+)%$/.exec(text)?.[1] ?? 0) / 100;
    const sentence = { part: BODY, start: 0, end: text.length, labels: { ask }, times: [], sums: [] };
    const sender = { person: 1, service: 0, bulk: 0, scam: 0, auto: 0 };
    return { model: "stand-in", sender, sentences: ask > 0 ? [sentence] : [] };
  },
  compare: async () => ({ other: 1, settles: 0, accepts: 0, repeats: 0, changes: 0, same: 0 }),
  privacyOf: async () => 0,
};

async function learner() {
  const dana = await household({ start: "2026-03-02T09:00", extractor });
  const { world } = dana;
  async function does(work) {
    const result = await inMoment(world.mind, world.now, work);
    world.sleepUntil(world.now);
    await world.runThrough(world.now);
    return result;
  }
  const about = async (id) => (await does(looseEnds)).items.find(({ sources }) => sources.includes(id));
  /** What has become of a message a day later. */
  async function fateOf(from, text, more) {
    const id = await dana.receives({ from, text, ...more });
    await world.runThrough(world.now + DAY + HOUR);
    const end = await about(id);
    return { id, end, fate: !end ? "nothing" : end.toldAt ? "told" : "listed" };
  }
  return { ...dana, does, about, fateOf, lessons: () => does(learned) };
}

const RAFFLE = "Would anyone like tickets for the spring raffle?";
const ROTA = "Your turn on the snack rota comes round again";

test("a wrong call raises the bar for that sender and that wording alone, until it is unlearned", async () => {
  const { fateOf, does, lessons, about, rulesApplied } = await learner();
  const { end } = await fateOf("Pat", `${RAFFLE} 90%`);
  await does((moment) => chooseOnNoticing(moment, end.id, "wrong_call"));
  const again = await fateOf("Pat", `${RAFFLE.replace("spring", "summer")} 99%`);
  const fates = [
    again,
    await fateOf("Pat", "Shall we compare notes on the garden? 80%"),
    await fateOf("Lee", `${RAFFLE} 80%`),
    await fateOf("Pat", "Could you sign for my parcel? 90%"),
    await fateOf("Lee", "Shall we compare notes on the garden? 80%"),
  ];
  expect(fates.map(({ fate }) => fate)).toEqual(["listed", "listed", "listed", "told", "told"]);
  expect(await rulesApplied()).toContain("listed");

  const [lesson] = await lessons();
  expect(lesson.text).toBe(`I need to be surer before I speak of messages from Pat, and others like “${RAFFLE} 90%”`);
  await does(({ store, now }) => removeLesson(store, lesson.id, now));
  expect((await about(again.id)).toldAt).not.toBeNull();
});

test("a wrong call on a mail bears on others with its subject, whoever sends them", async () => {
  const { fateOf, does, lessons } = await learner();
  const mail = (from, subject, text) => fateOf(`${from}@example.com`, text, { source: "mail", subject });
  const { end } = await mail("pat", "Office quiz night", "Who is on your team? 90%");
  await does((moment) => chooseOnNoticing(moment, end.id, "wrong_call"));
  const fates = [
    await mail("lee", "RE: Office quiz night", "Shall we meet there? 85%"),
    await mail("kit", "Budget for March", "Shall we meet there? 85%"),
  ];
  expect(fates.map(({ fate }) => fate)).toEqual(["listed", "told"]);
  expect((await lessons())[0].text).toContain("or with the subject “Office quiz night”");
  await does(({ store, now }) => dropBefore(store, now, now));
  expect(await does(({ store }) => storedLessons(store))).toMatchObject([{ line: null, subject: null }]);
});

test("a verdict in the journal teaches too, and a change of mind takes it back", async () => {
  const { fateOf, does, lessons, thoughts } = await learner();
  await fateOf("Pat", `${RAFFLE} 90%`);
  const [{ id }] = await thoughts();
  await does((moment) => giveVerdict(moment, id, "wrong_call"));
  expect(await lessons()).toHaveLength(1);
  await does((moment) => giveVerdict(moment, id, "right_call"));
  expect(await lessons()).toEqual([]);
});

test("a message that should have been caught is opened once, and the next like it is caught", async () => {
  const { fateOf, does, about } = await learner();
  const missed = await fateOf("Pat", `${ROTA} 20%`);
  expect(missed.fate).toBe("nothing");
  for (let taps = 0; taps < 2; taps++) await does((moment) => shouldHaveCaught(moment, missed.id));
  expect((await does(looseEnds)).items).toMatchObject([{ kind: "waiting", who: "Pat", quote: `${ROTA} 20%` }]);
  const fates = [
    await fateOf("Pat", `${ROTA} soon 20%`),
    await fateOf("Pat", "Lovely weather today 20%"),
    await fateOf("Lee", "Lovely weather today 65%"),
  ];
  expect(fates.map(({ fate }) => fate)).toEqual(["told", "nothing", "listed"]);

  const blank = await fateOf("Kit", "Hi Dana! The shed key is still under the pot. Bye");
  await does((moment) => shouldHaveCaught(moment, blank.id));
  expect(await about(blank.id)).toMatchObject({ quote: "The shed key is still under the pot." });
});

test("a lesson loses its quote with its message, and goes with a sender who is left out", async () => {
  const { fateOf, does, lessons } = await learner();
  const { end } = await fateOf("Pat", `${RAFFLE} 90%`);
  await does((moment) => chooseOnNoticing(moment, end.id, "wrong_call"));
  await does(({ store, now }) => dropBefore(store, now, now));
  expect(await lessons()).toMatchObject([{ text: "I need to be surer before I speak of messages from Pat." }]);
  await does(({ store }) =>
    sweep(store, { person: (who) => who === "Pat", message: () => false, without: (one) => one }),
  );
  expect(await lessons()).toEqual([]);
});

test.for(KINDS)("no number of verdicts silences a plain %s, or earns it a push", (kind) => {
  const instance = {
    kind,
    person: "Pat",
    fromOwner: false,
    words: lessonWordsOf(ROTA),
    subject: lessonWordsOf("Snack rota"),
    at: 1,
  };
  const many = (verdict) =>
    Array.from({ length: 100 }, (_, index) => ({
      ...instance,
      ...(index % 2 ? { person: `sender ${index}` } : { words: lessonWordsOf(RAFFLE) }),
      verdict,
      at: 0,
    }));
  expect(weighed(0.97, instance, many("wrong_call"))).toBeGreaterThanOrEqual(SURE_ENOUGH.push);
  expect(weighed(0.5, instance, many("missed"))).toBeLessThan(SURE_ENOUGH.push);
});
