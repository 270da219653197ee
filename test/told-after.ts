import { household } from "./household.ts";

/** All that Dana is told of a story in the week from Monday 2 March, 09:00. */
export async function toldAfter(story) {
  const dana = await household({ start: "2026-03-02T09:00" });
  await story(dana);
  await dana.advanceTo("2026-03-07T09:00");
  return (await dana.told()).map(({ at, via, text }) => `${at.slice(8)} ${via} ${text}`);
}
