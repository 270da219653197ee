import { expect, test } from "vitest";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { CLIENT_ID, realOAuthServer } from "../../../test/peers/oauth.ts";
import { eventually, runningFleet } from "../../../test/running-fleet.ts";
import { standInServer } from "../../../test/stand-ins.ts";
import { mailAccountAt } from "../../settings/accounts.ts";
import { beginSignIn } from "../../sources/mail/oauth.ts";

test.skipIf(noDovecot)(
  "an owner's newest refresh token is kept sealed, and goes only where the operator allows",
  async () => {
    const oauth = await realOAuthServer();
    const dovecot = await realDovecot(undefined, { introspection: oauth.introspection });
    const server = `imap://${dovecot.url.split("@").at(-1)}`;
    const allowed = [server, oauth.issuer].map((url) => new URL(url).host);
    const running = await runningFleet({ env: { INSULA_FLEET_ALLOW: allowed.join() } });
    const signIn = { user: "dana@example.com", server, clientId: CLIENT_ID, issuer: oauth.issuer };
    const flow = await beginSignIn(signIn, running.fleet.io);
    const [imapUrl] = await Promise.all([flow.finished(), oauth.accept(flow.code)]);
    const other = await standInServer(() => ({}));
    const elsewhere = imapUrl.replace(/issuer=.*/, `issuer=${other.url}`);
    await expect(running.add("Sam", { imapUrl: elsewhere })).rejects.toThrow("does not allow");
    await expect(beginSignIn({ ...signIn, issuer: other.url }, running.fleet.io)).rejects.toThrow("not allowed");
    expect(other.requests).toEqual([]);

    const dana = await running.add("Dana", { imapUrl });
    await eventually(async () => expect((await dana.get("/api/sources")).items[0].heardAt).toBeTruthy());
    const row = await running.owners.called("Dana");
    const [, newest] = oauth.issued.refresh;
    expect(mailAccountAt(running.fleet.settings.read(row).imapUrl[0]).password).toBe(newest);
    expect(JSON.stringify([row, running.logged])).not.toContain(newest);
    expect(row.revision).toBe(1);
  },
);
