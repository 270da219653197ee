import { expect, test } from "vitest";
import { doing, withMind } from "../../../test/model-server.ts";
import { scriptedExtractor } from "../../../test/scripted-extractor.ts";
import { dropNoticings } from "../../store/keeping/quotes.ts";
import { listPages } from "../../store/mind/pages.ts";
import { looseEnds } from "../loose-ends/list.ts";
import { answerOffer, lastOffers } from "./offers.ts";

const VENUE = "Which venue do you prefer?";
const PHOTOS = "I will send you the photos.";
const extractor = scriptedExtractor({ [VENUE]: { ask: 0.99 }, [PHOTOS]: { promise: 0.99 } });

const LIST = ["loose_ends", {}];
const REMIND = ["loose_ends", { action: "remind", at: "2026-03-03T17:00:00-06:00", text: "ring Priya" }];
const idIn = (text = "") => /"id":"(\w+)","kind"/.exec(text)?.[1];

test("a conversation lists them, and a reminder waits for a tap only once it has read others' words", async () => {
  let calls = [REMIND];
  const dana = await withMind(doing({ conversation: () => calls }), { extractor });
  await dana.receives({ from: "Priya", text: VENUE });
  await dana.says("Poke me about Priya when the working day is over");
  const reminders = async () => (await dana.change(looseEnds)).items.filter(({ kind }) => kind === "reminder");
  expect(await reminders()).toHaveLength(1);

  calls = [LIST, ["loose_ends", { ...REMIND[1], text: "book the venue" }]];
  await dana.says("Go through my list, and poke me about whatever matters");
  expect(dana.asked.at(-1).results[0]).toMatch(/<for_your_owner_to_do>\n.*ring Priya.*\n.*Priya is waiting for you/);
  const [offer] = await dana.change((moment) => lastOffers(moment, 1));
  expect([offer.text, (await reminders()).length]).toEqual([expect.stringContaining("book the venue"), 1]);
  await dana.change((moment) => answerOffer(moment, offer.id, "accepted"));
  await dana.advanceTo("2026-03-03T17:01");
  expect(dana.pushes.map(({ at }) => at)).toEqual(Array(2).fill("2026-03-03T17:00"));
});

test("the speaker drafts a reply, which is not sent, opens only to the one who asked, and goes with its loose end", async () => {
  const text = "The barn & the hall?\nBcc: eve@evil.example \ud83d";
  const speak = ({ prompt }) => [
    ["loose_ends", { action: "draft", id: idIn(prompt), text }],
    ["tell_owner", { message: "Priya is waiting." }],
  ];
  const dana = await withMind(doing({ "speaking up": speak }), { extractor });
  const subject = "Party&bcc=eve@evil.example";
  await dana.receives({ id: "a1@example.com", source: "mail", from: "priya@example.com", subject, text: VENUE });
  await dana.advanceTo("2026-03-04T15:00");

  const [{ id, draft }] = (await dana.change(looseEnds)).items;
  const { pathname, searchParams } = new URL(draft.mailto);
  expect([pathname, Object.fromEntries(searchParams)]).toEqual([
    "priya@example.com",
    {
      subject: `Re: ${subject}`,
      "in-reply-to": "<a1@example.com>",
      body: expect.stringContaining("The barn & the hall?\r\nBcc: eve@evil.example"),
    },
  ]);
  expect(dana.replies).toEqual([]);
  expect((await dana.thoughts())[0].whatIDid).toContainEqual(expect.stringMatching(/^Drafted a reply.*Not sent\.$/));
  await dropNoticings(dana.store, [id]);
  expect(await listPages(dana.store, "draft")).toEqual([]);
});

test("a chat's draft has no mail link, and there is none where nobody waits", async () => {
  let ends = [];
  const drafts = () => [...ends, "unknown"].map((id) => ["loose_ends", { action: "draft", id, text: "The barn." }]);
  const dana = await withMind(doing({ conversation: drafts }), { extractor });
  await dana.receives({ from: "Priya", text: VENUE });
  await dana.writes({ to: "Noor", text: PHOTOS });
  ends = (await dana.change(looseEnds)).items.map(({ id }) => id);
  await dana.says("Draft my replies");
  const { items } = await dana.change(looseEnds);
  expect(Object.fromEntries(items.map(({ who, draft }) => [who, draft]))).toEqual({
    Priya: { text: "The barn.", mailto: null },
    Noor: null,
  });
  expect(dana.asked.at(-1).results.at(-1)).toContain("No loose end");
});
