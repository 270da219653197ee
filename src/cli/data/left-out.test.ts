import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { utc } from "../../events/time.ts";
import { leftOutBy } from "../../mind/intake/left-out.ts";

test("an address that is left out while the daemon is stopped is in no export, whose list still leaves it out", async () => {
  const daemon = await runningDaemon({ env: { INSULA_OWNER: "dana@example.com", INSULA_PROACTIVITY: "notice" } });
  const mail = (id, from, more) => ({
    id,
    at: utc(daemon.world.now()),
    source: "mail",
    thread: id,
    from,
    text: `Mail ${id}.`,
    ...more,
  });
  await daemon.post("/api/events", [
    mail("a", "desk@portal.zygomat.example", { text: "Can you send me the form?" }),
    mail("b", "dana@example.com", { to: ["ex@quokka.example"] }),
    mail("c", "dana@example.com", { to: ["sam@example.com"], cc: ["ex@quokka.example"] }),
    mail("d", "jo@example.com"),
  ]);
  await daemon.world.pass(60_000);
  await daemon.stop();
  const insula = insulaWith({ INSULA_HOME: daemon.home, INSULA_PORT: "0" });
  await insula("config", "set", "leaveOut", "Ex@Quokka.example, @zygomat.example");
  const { stdout } = await insula("export");
  expect(stdout).not.toMatch(/quokka|zygomat/i);
  expect(stdout.match(/Mail \w\./g)).toEqual(["Mail c.", "Mail d."]);

  const { person } = leftOutBy(JSON.parse(stdout.split("\n")[0]).settings.leaveOut);
  const tried = ["ex@quokka.example", "a@b.zygomat.example", "other@quokka.example", "a@notzygomat.example"];
  expect(tried.map(person)).toEqual([true, true, false, false]);
});
