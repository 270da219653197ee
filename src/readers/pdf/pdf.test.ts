import { expect, test } from "vitest";
import { endlessPdf, mailOf, pdfOf } from "../../../test/attachments.ts";
import { readFile } from "../../../test/files.ts";
import { household } from "../../../test/household.ts";
import { localLanes } from "../../run/lanes.ts";
import { runJob, step } from "../../run/work.ts";
import { readPdf } from "./pdf.ts";

test("labels that run across a page are put with their values", async () => {
  expect(await readPdf(pdfOf("Rechnung für März\nBetrag\tFällig am\n84,20 EUR\t20.03.2026"))).toEqual({
    text: "Rechnung für März\nBetrag: 84,20 EUR\nFällig am: 20.03.2026",
  });
});

test("five pages of a PDF are read, and five PDFs of a mail", async () => {
  const pdf = pdfOf(..."1234567");
  const { events } = await readFile(mailOf({}, ...Array(6).fill(["application/pdf", pdf, "a.pdf"])));
  expect(events[0].attachments.map(({ text, unread }) => text ?? unread)).toEqual([
    ...Array(5).fill("1\n\n2\n\n3\n\n4\n\n5"),
    "only a mail's first 5 PDFs are read",
  ]);
});

test("an endless PDF is given up, and the one that waited behind it is read", async () => {
  expect(await Promise.all([readPdf(endlessPdf(), 1500), readPdf(pdfOf("Next"))])).toEqual([
    { unread: expect.stringMatching(/^it takes more than/) },
    { text: "Next" },
  ]);
});

test("a late dose is pushed while a source is still reading an endless PDF", async () => {
  const dana = await household({ start: "2026-03-02T06:00" });
  await dana.happens({ type: "care", id: "insulin", title: "Insulin", slots: ["08:00"] });
  const order: string[] = [];
  async function poll() {
    order.push("reading");
    await readPdf(endlessPdf(), 3000);
    order.push("given up");
    return { status: "heard", events: [], cursor: {} };
  }
  const listeners = [
    { name: "mailbox", fingerprint: "one", gives: "mail", everyMs: 3_600_000, limitMs: 600_000, poll },
  ];
  const lanes = localLanes((job) => runJob(mind, job), expect.unreachable);
  const phone = { push: async () => order.push("pushed") && { status: "sent" } };
  const mind = { ...dana.world.mind, lanes, listeners, phone };
  for (const time of ["08:44", "08:45"]) {
    dana.world.sleepUntil(dana.instant(`2026-03-02T${time}`));
    await step(mind, dana.world.now);
    await expect.poll(() => order).toContain("reading");
  }
  await lanes.drained();
  expect(order).toEqual(["reading", "pushed", "given up"]);
});
