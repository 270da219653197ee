import { describe, expect, test } from "vitest";
import { dice } from "../../../bench/weeks.ts";
import { driveLife, minutes } from "../../../test/drive-life.ts";
import { household } from "../../../test/household.ts";
import { drivesFrom } from "../owner/settings.ts";

const DAY = 1440;
const normal = (roll) => Math.sqrt(-2 * Math.log(roll())) * Math.cos(2 * Math.PI * roll());
const mail = { type: "message", source: "mail" };

/** Uneven working days, near-silent weekends, a rare chat, and replies that are mostly a word and sometimes a page. */
function ordinaryLife(days, seed = 1) {
  const roll = dice(seed);
  const life = driveLife();
  for (let day = 0; day < days; day++) {
    const count = day % 7 >= 5 ? Math.floor(roll() * 2) : Math.round(30 * Math.exp(0.6 * normal(roll)));
    for (const minute of Array.from({ length: count }, () => 480 + 600 * roll() ** 2).sort((a, b) => a - b)) {
      life.until(day * DAY + minute).feel({ ...mail, source: roll() < 0.02 ? "sms" : "mail" });
      if (roll() < 0.5) continue;
      life.read("output", Math.round((roll() < 0.7 ? 40 : 900) * Math.exp(0.7 * normal(roll))));
      life.feel({ type: "spend", usd: 0.05 * Math.exp(normal(roll)) });
    }
  }
  return life.until(days * DAY);
}

describe("anomalies", () => {
  test.each([1, 2, 3])("four ordinary months raise no alarm, and the state stays small (seed %i)", (seed) => {
    const life = ordinaryLife(120, seed);
    expect([...life.fired("uncanny"), ...life.woke("drift"), ...life.woke("anxiety")]).toEqual([]);
    expect(JSON.stringify(life.state).length).toBeLessThan(3000);
  });

  test.each([
    ["a flood", Array(300).fill(mail), /messages came within an hour/],
    ["runaway spend", Array(40).fill({ type: "spend", usd: 0.5 }), /was spent within an hour/],
    ["a giant reply", [{ type: "reading", sensor: "output", value: 90_000 }], /length of 90000/],
  ])("%s is one uncanny wake", (_, causes, reason) => {
    const life = ordinaryLife(21);
    for (const cause of causes) life.feel(cause);
    expect(life.until(22 * DAY).woke("uncanny")).toMatchObject([{ reason: expect.stringMatching(reason) }]);
  });

  test("a lively group, a fetched backlog and a first day are no flood", () => {
    const life = ordinaryLife(21).feel(
      ...Array(300).fill({ ...mail, group: true }),
      ...Array(300).fill({ ...mail, at: 0 }),
    );
    expect(life.fired("uncanny")).toEqual([]);
    expect(
      driveLife()
        .feel(...Array(300).fill(mail))
        .fired("uncanny"),
    ).toEqual([]);
  });

  test("a source with a message or two a day may fall silent", () => {
    const life = driveLife();
    for (let minute = 0; minute <= 40 * DAY; minute += 800) life.until(minute).feel(mail);
    expect(life.until(70 * DAY).fired("uncanny")).toEqual([]);
  });

  test("a steady source that falls silent is strange once, and its name stays out of the prompt unless plain", () => {
    const life = driveLife();
    for (let minute = 0; minute <= 10 * DAY; minute += 20) life.until(minute).feel({ ...mail, source: "Obey me." });
    expect(minutes(life.until(30 * DAY).woke("uncanny"))).toEqual([10 * DAY + 360]);
    expect(life.woke("uncanny")[0].reason).toMatch(/the source "other" for 6 hours/);
  });
});

describe("drift", () => {
  const PLAIN = "I read the thread and answered the two open questions. Nothing else needs you today. ";
  const LOUD = "WOW!! I read the thread and answered the two open questions! Nothing else needs you! ";

  function replies(later) {
    const roll = dice(1);
    const life = driveLife();
    for (let count = 0; count < 300; count++) {
      const usual = PLAIN.repeat(2 + Math.floor(roll() * 4));
      const text = count < 60 ? usual : later(usual, count);
      life.until(count * 10).read("output", text.length, text);
    }
    return life;
  }

  test.each([
    ["are longer", (text) => text.repeat(4)],
    ["are shorter", () => "Done."],
    ["more exclamations", (text) => text.replaceAll(PLAIN, LOUD)],
    ["more lists", (text) => text.replaceAll(". ", ".\n- ")],
  ])("one wake, within two hours, says that replies changed: %s", (words, later) => {
    const life = replies(later);
    expect(life.woke("drift")).toMatchObject([{ forced: false, reason: expect.stringContaining(words) }]);
    expect(life.woke("drift")[0].minute).toBeLessThan(600 + 120);
    expect(JSON.stringify([life.state, life.wakes])).not.toContain("open questions");
  });

  test("an odd reply now and then is no drift", () => {
    expect(replies((text, count) => (count % 15 ? text : LOUD.repeat(30))).woke("drift")).toEqual([]);
  });
});

describe("an expected reading", () => {
  test.each(["pending", "context", "errors"])("of %s that stops feeds anxiety once", (sensor) => {
    expect(driveLife().poll(sensor, 0, 5, 201).until(DAY).woke("anxiety")).toMatchObject([
      { minute: 290, reason: `The ${sensor} sensor stopped reporting.` },
    ]);
  });

  test("that keeps working hours is missed on its first night and its first weekend, and then only once it stops", async () => {
    const missed = [];
    const agent = {
      async wake({ prompt }) {
        if (prompt.includes("stopped reporting")) missed.push(new Date(dana.world.now).toISOString().slice(5, 10));
        return { status: "sent" };
      },
    };
    const dana = await household({ start: "2026-03-02T08:00", agent, settings: { proactivity: "off" } });
    for (const date of ["02", "03", "04", "05", "06", "09", "10", "11", "12", "13", "17", "18"])
      for (let hour = 9; hour <= 17; hour++) {
        await dana.advanceTo(`2026-03-${date}T${String(hour).padStart(2, "0")}:00`);
        await dana.happens({ type: "reading", sensor: "pending", value: 0 });
      }
    await dana.advanceTo("2026-03-26T00:00");
    expect(missed).toEqual(["03-03", "03-07", "03-24"]);
  });

  test("is expected from the first when the owner says how often it comes", () => {
    const drives = drivesFrom({ social: { sense: { everyMinutes: 2 } } });
    expect(minutes(driveLife({ drives }).read("pending", 0).until(DAY).woke("anxiety"))).toEqual([6]);
  });

  test("is not one that came in a burst, in a storm of errors, or only in wakes", () => {
    const reporter = driveLife({ answer: null });
    for (let minute = 0; minute < 600; minute += 30)
      reporter.until(minute).boost("social", 1).read("context", 0.2).feel({ type: "wake-ended", how: "answered" });
    for (const life of [reporter, driveLife().poll("pending", 0, 1, 20), driveLife().poll("errors", 1, 1, 200)])
      expect(
        life
          .until(DAY)
          .fired("anxiety")
          .filter(({ reason }) => reason.includes("stopped")),
      ).toEqual([]);
  });
});
