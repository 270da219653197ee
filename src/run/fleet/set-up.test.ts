import { expect, test } from "vitest";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { runningFleet } from "../../../test/running-fleet.ts";
import { mailAnswers, settingUp } from "../../../test/set-up.ts";
import { standInServer } from "../../../test/stand-ins.ts";

test.skipIf(noDovecot)(
  "in a fleet, set-up reaches only what the operator allows, and each owner's is their own",
  async () => {
    const [dovecot, barred] = [await realDovecot(), await standInServer(() => ({ body: {} }))];
    const env = { INSULA_FLEET_ALLOW: `127.0.0.1:${dovecot.port}`, INSULA_MICROSOFT_ISSUER: barred.url };
    const running = await runningFleet({ workers: 0, env });
    const [dana, eve] = [await running.add("Dana"), await running.add("Eve")];
    const app = settingUp(dana.call);
    expect((await app.offered()).steps).toEqual([
      "owner",
      "mail",
      "calendar",
      "beeper",
      "channel",
      "noticing",
      "folders",
    ]);
    for (const step of ["model", "watch-folder", "contacts", "messages"])
      expect((await app.begin(step)).error).toBe("Only whoever runs this server can set that.");

    const tries = [
      ["mail", mailAnswers(dovecot, { "mail-server": barred.url.replace("http", "imap") })],
      ["mail", mailAnswers(dovecot, { "microsoft-client-id": "00001111-aaaa-2222-bbbb-3333cccc4444" })],
      ["calendar", { calendar: `${barred.url}/home.ics` }],
      ["beeper", { "beeper-token": "token", "beeper-url": barred.url }],
      ["channel", { channel: "ntfy", "ntfy-url": `${barred.url}/dana` }],
    ];
    for (const [step, answers] of tries) {
      const { says, lines } = await app.step(step, answers);
      expect(says || lines.at(-1).problem, step).toMatch(/operator has not allowed|FLEET_ALLOW does not allow/);
    }
    expect(barred.requests).toEqual([]);

    const asked = await app.step("mail", { mail: "dana@example.com" });
    expect((await eve.post(`/api/set-up/runs/${asked.id}`, { answer: "" })).code).toBe(404);
    expect(await app.step("mail", mailAnswers(dovecot))).toMatchObject({ state: "done" });
    expect((await app.step("noticing", { proactivity: "notice" })).lines).toMatchObject([{ flag: "proactivity" }]);
    expect((await dana.get("/api/sources")).items).toMatchObject([{ name: "mailbox dana@example.com" }]);
    expect((await eve.get("/api/set-up")).connections).toEqual([]);
    expect(JSON.stringify(await running.sql("select * from fleet_owners")) + app.allThatCameBack()).not.toContain(
      "s3cret",
    );
  },
);
