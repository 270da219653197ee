import { expect, test } from "vitest";
import { publicSurface, releasedSurface } from "../../scripts/released/surface.ts";

test("nothing that a released manual shows has been removed", async () => {
  const now = new Set(await publicSurface());
  expect(releasedSurface()).toContain("route POST /api/events");
  expect(releasedSurface().filter((line) => !now.has(line))).toEqual([]);
});
