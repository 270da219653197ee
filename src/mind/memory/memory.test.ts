import { expect, test } from "vitest";
import { doing, withMind } from "../../../test/model-server.ts";
import { tablesHolding } from "../../../test/traces.ts";
import { lastLines } from "../../store/mind/conversation.ts";
import { memoriesOf } from "../../store/mind/memories.ts";
import { forget } from "./forgetting.ts";
import { correct, remember } from "./remembering.ts";

/** `asks` has the model make one call of its memory tool, in a conversation. */
async function withMemory() {
  let input: object | undefined;
  const dana = await withMind(doing({ conversation: () => (input ? [["memory", input]] : []) }, "Fine."));
  const all = () => memoriesOf(dana.store).execute();
  return {
    ...dana,
    all,
    open: async () => (await all()).filter(({ closedAt }) => closedAt === null).map(({ text }) => text),
    async asks(line, given) {
      input = given && { action: "remember", ...given };
      await dana.says(line);
      return (await all())[0]?.id;
    },
    corrects: (id, text) => dana.change(({ store }) => correct(store, id, text)),
    forgets: (id) => dana.change((moment) => forget(moment, id)),
  };
}

test("a correction stands when any earlier wording is remembered again, of any kind or in its place", async () => {
  const dana = await withMemory();
  const id = await dana.asks("Keep this.", { kind: "said", text: "The dentist is on Tuesday" });
  await dana.corrects(id, "The dentist is on Wednesday");
  await dana.corrects(id, "The dentist is on Thursday");
  await dana.change((moment) => remember(moment, "said", "The dentist is on Tuesday", "you"));
  await dana.asks("Again.", { kind: "learned", text: "the dentist is on Wednesday.", replaces: [id] });
  expect(JSON.stringify(dana.asked.at(-1).results)).toContain("has corrected that");
  expect(await dana.change((moment) => remember(moment, "said", "The dentist is on Thursday", "you"))).toBe(id);
  expect(await dana.open()).toEqual(["The dentist is on Thursday"]);
});

test("every version of a forgotten memory goes: those corrected, and those that it replaced", async () => {
  const dana = await withMemory();
  const first = await dana.asks("My locker is in Zanzibar", { kind: "said", text: "Locker: Zanzibar" });
  const id = await dana.asks("No, Timbuktu", { kind: "said", text: "The locker is in Timbuktu", replaces: [first] });
  await dana.asks("So THE LOCKER IS IN TIMBUKTU, right?");
  await dana.corrects(id, "The locker is in Ushuaia");
  await dana.forgets(id);
  for (const place of ["Zanzibar", "Timbuktu", "TIMBUKTU", "Ushuaia"])
    expect([place, await tablesHolding(dana, place)]).toEqual([place, []]);
});

test.each(["likes tea", "Pip", "conversation"])(
  "forgetting “%s” rewrites no other memory, nor a longer word",
  async (text) => {
    const dana = await withMemory();
    const others = ["Sam likes tea with Pip, and conversation", "Jo dislikes teachers"];
    for (const other of others) await dana.asks(other, { text: other });
    await dana.forgets(await dana.asks("Keep this.", { text }));
    expect((await dana.open()).reverse()).toEqual(others);
    const said = (await lastLines(dana.store, { limit: 100 })).filter(({ speaker }) => speaker === "owner");
    expect(said.map((line) => line.text).reverse()).toEqual([...others, "[forgotten]"]);
    expect(await tablesHolding(dana, `Remembered: ${text}`)).toEqual([]);
    expect(await tablesHolding(dana, 'reason\\":\\"[forgotten]')).toEqual([]);
  },
);
