import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { LEASE, NOTICING, withLooseEnds } from "../../../test/loose-ends.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

test("loose ends are listed, opened, dealt with and undone at the terminal, and so is a dose", async () => {
  const { home, token, post, endOf, get } = await withLooseEnds(
    await runningDaemon({ agent: undefined, env: NOTICING }),
  );
  const insula = insulaWith({ INSULA_HOME: home, INSULA_TOKEN: token });
  const said = async (...args) => (await insula("loose-ends", ...args)).stdout;
  const page = await said();
  expect(page).toMatch(
    /^For you to do\n {2}\w{4,} {2}Thu 5 Mar, 15:00 · Sam\n +“Dana, please .*\n +deadline · a note on Wed 4 Mar, 15:00\n.*Fri 20 Mar · City Water · \$84\.20\n[\s\S]*\nWaiting on others\n.*You, to Kit/,
  );
  const id = /date (\w+)$/m.exec(page)[1];
  expect(await said("show", id)).toContain(`»${LEASE}«`);
  await said("wrong", id);
  expect(await said("learned")).toContain("messages from Sam");
  expect(await said("undo", id)).toContain("Undone.");
  expect(await said("date", id, "2026-03-09")).toBe("It is now due Mon 9 Mar.\n");
  expect(await endOf("Sam")).toMatchObject({ allDay: true });
  expect(await insula("loose-ends", "missed", "Dana")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("More than one message"),
  });

  const { id: care } = (await post("/api/care", { title: "Drops", slots: ["12:30"] })).body;
  await post(`/api/care/${care}/doses`, { skipped: true });
  await insula("care", "undo", "drops");
  expect((await get("/api/today")).doses).toMatchObject([{ state: "upcoming" }]);
});
