import { readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listening, mailAt } from "../../../test/listening.ts";
import { noDovecot, realDovecot } from "../../../test/peers/dovecot.ts";
import { CLIENT_ID, realOAuthServer } from "../../../test/peers/oauth.ts";
import { relayTo } from "../../../test/peers/relay.ts";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { keepSignInAt } from "../../run/daemon/source-edges.ts";
import { mailAccountAt } from "../../settings/accounts.ts";
import { fileIn } from "../../settings/home.ts";
import { savedSetting, saveSettings } from "../../settings/load.ts";
import { checkMail } from "./account.ts";
import { beginSignIn } from "./oauth.ts";

const network = { fetch, clock: () => 0 };
const user = "dana@example.com";

async function outlook() {
  const oauth = await realOAuthServer();
  const dovecot = await realDovecot(undefined, { introspection: oauth.introspection });
  const relay = await relayTo(dovecot.url);
  const server = `imap://${relay.url.split("@").at(-1)}`;
  async function signIn(as) {
    const flow = await beginSignIn({ user, server, clientId: CLIENT_ID, issuer: oauth.issuer }, network);
    const [address] = await Promise.all([flow.finished(), oauth.accept(flow.code, as)]);
    return address;
  }
  return { oauth, dovecot, relay, signIn };
}

describe.skipIf(noDovecot)("with a real Dovecot and a real OAuth server", () => {
  test("mail is read through expiry, a restart, revocation and a new sign-in, and none is lost or doubled", async () => {
    const { oauth, dovecot, relay, signIn } = await outlook();
    const home = scratchFolder();
    const started = (options) =>
      listening({ imapUrl: savedSetting(home, "imapUrl") }, { ...options, keepSignIn: keepSignInAt(home) });
    const lands = (time, id) => dovecot.deliver(...mailAt(`2026-03-02T${time}`, id, `Photo ${id}`, "Lovely."));
    saveSettings(home, { imapUrl: await signIn() });

    lands("08:00", "a");
    let dana = await started();
    const { store } = dana;
    await dana.advanceTo("2026-03-02T09:03");
    expect(relay.sent.filter((line) => / AUTHENTICATE XOAUTH2 /.test(line))).toHaveLength(4);
    expect(oauth.issued.access).toHaveLength(2);

    // By Insula's clock its token is still good, and then it is not.
    for (const [time, id] of [
      ["09:10", "b"],
      ["10:30", "c"],
    ]) {
      await oauth.expireAccess();
      lands(time, id);
      await dana.wakeAt(`2026-03-02T${time}`);
    }
    expect(oauth.issued.access).toHaveLength(4);
    await expect.poll(() => dovecot.logLines(/oauth2 failed/)).toHaveLength(1);

    lands("11:00", "d");
    dana = await started({ store, start: "2026-03-02T11:00" });
    expect(await dana.stored()).toHaveLength(4);
    expect(await dana.told()).toEqual([]);

    await oauth.revoke();
    lands("11:01", "e");
    await dana.advanceTo("2026-03-04T11:00");
    expect(await dana.told()).toMatchObject([{ via: "note", text: expect.stringMatching(/withdrawn.*sign in again/) }]);

    saveSettings(home, { imapUrl: await signIn() });
    dana = await started({ store, start: "2026-03-04T11:01" });
    expect((await dana.stored()).map(({ id }) => id).join("")).toBe("abcde");

    const secrets = fileIn(home, "secrets");
    expect(readFileSync(secrets, "utf8")).toContain(oauth.issued.refresh.at(-1));
    expect(statSync(secrets).mode & 0o777).toBe(0o600);
    const shown = JSON.stringify([await dana.told(), await store.db.selectFrom("listeners").selectAll().execute()]);
    for (const token of [...oauth.issued.refresh, ...oauth.issued.access.map(({ jti }) => jti)])
      expect(shown).not.toContain(token);
  });

  test("a sign-in as someone else is not taken for a wrong password", async () => {
    const { signIn } = await outlook();
    const account = mailAccountAt(await signIn("sam@example.com"));
    await expect(checkMail(account, network)).rejects.toThrow("check that you signed in as dana@example.com");
  });
});

test("an unknown app, a declined sign-in and one that is given up each say so", async () => {
  const { issuer, decline } = await realOAuthServer();
  const begin = (clientId) => beginSignIn({ user, clientId, issuer }, network);
  await expect(begin("another")).rejects.toThrow("does not know this app: check microsoftClientId");
  const flow = await begin(CLIENT_ID);
  expect(flow).toMatchObject({ url: `${issuer}/device`, expiresAt: 900_000 });
  await expect(flow.finished(AbortSignal.timeout(100))).rejects.toThrow("it was stopped");
  await decline(flow.code);
  await expect(flow.finished()).rejects.toThrow("was declined");
});

test.each([
  [401, "invalid_client", "AADSTS7000218: The request body must contain a secret.", "Allow public client flows"],
  [400, "invalid_request", "AADSTS50194: Not a multi-tenant application.", "set microsoftIssuer"],
  [400, "invalid_grant", "AADSTS65001: Nobody has consented.", "ask its administrator"],
  [400, "invalid_request", "AADSTS900144: Something about dana.", /refused the sign-in, AADSTS900144$/],
  [503, "", "", "gives no sign-in"],
])("Microsoft's %i %s, %s, names its remedy", async (code, error, error_description, remedy) => {
  const headers = { "content-type": "application/json" };
  const server = await standInServer(({ url }) =>
    url === "/device"
      ? { code, headers, body: JSON.stringify({ error, error_description }) }
      : {
          headers,
          body: JSON.stringify({ issuer: server.url, device_authorization_endpoint: `${server.url}/device` }),
        },
  );
  await expect(beginSignIn({ user, clientId: CLIENT_ID, issuer: server.url }, network)).rejects.toThrow(remedy);
});
