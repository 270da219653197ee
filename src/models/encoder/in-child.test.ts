import { expect, onTestFinished, test } from "vitest";
import { virtualWorld } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { UsageError } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { extractorFor, extractorHere } from "../../run/extractors.ts";

const LINE = "The plumber is at the door.";
const children = () => process.getActiveResourcesInfo().filter((kind) => kind === "ProcessWrap").length;

function apart(settings = {}) {
  const world = virtualWorld(0);
  const extractor = extractorFor(settings, world);
  onTestFinished(extractor.close);
  return { world, extractor };
}

test("the child answers as this process would, ends when idle, and comes back for the next call", async () => {
  const { world, extractor } = apart();
  const own = await extractorHere().privacyOf(LINE);
  expect([await extractor.privacyOf(LINE), children()]).toEqual([own, 1]);
  await world.pass(MINUTE);
  await expect.poll(children).toBe(0);
  expect(await extractor.privacyOf(LINE)).toBe(own);
});

test("a missing model is an error that names the remedy", async () => {
  const error = await apart({ extractorFolder: scratchFolder() })
    .extractor.privacyOf(LINE)
    .catch((error) => error);
  expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringContaining("Install Insula again")]);
});
