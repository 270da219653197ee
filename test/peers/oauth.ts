import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

const SCOPE = "https://outlook.office.com/IMAP.AccessAsUser.All";
export const CLIENT_ID = "00001111-aaaa-2222-bbbb-3333cccc4444";

/** A real OAuth server on loopback. It is stricter than Microsoft's: a refresh token that is used twice ends the grant. */
export async function realOAuthServer() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const plain = { response_types: [], redirect_uris: [] };
  const provider = new Provider(issuer, {
    clients: [
      {
        ...plain,
        client_id: CLIENT_ID,
        token_endpoint_auth_method: "none",
        grant_types: ["urn:ietf:params:oauth:grant-type:device_code", "refresh_token"],
      },
      { ...plain, client_id: "dovecot", client_secret: "dovecot", grant_types: [] },
    ],
    scopes: [SCOPE, "offline_access"],
    features: {
      deviceFlow: { enabled: true },
      devInteractions: { enabled: false },
      introspection: { enabled: true, allowedPolicy: () => true },
      revocation: { enabled: true, allowedPolicy: () => true },
    },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    ttl: { AccessToken: 3600, RefreshToken: 90 * 86_400, Grant: 90 * 86_400, DeviceCode: 900 },
  });
  // The least wait between a device's polls is five seconds, unless the server names another.
  provider.use(async (context, next) => {
    await next();
    if (context.body?.device_code) context.body.interval = 0.05;
  });
  server.on("request", provider.callback());
  const issued = { access: [], refresh: [] };
  provider.on("access_token.saved", (token) => issued.access.push(token));
  provider.on("refresh_token.saved", (token) => issued.refresh.push(token.jti));

  async function answer(code, changes) {
    const waiting = await provider.DeviceCode.findByUserCode(code.replace("-", ""));
    await Object.assign(waiting, changes).save();
  }

  return {
    issuer,
    issued,
    /** For Dovecot. */
    introspection: `${issuer.replace("//", "//dovecot:dovecot@")}/token/introspection`,
    /** What the sign-in page does once the owner has typed the code. */
    async accept(code, accountId = "dana@example.com") {
      const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
      const scope = `${SCOPE} offline_access`;
      grant.addOIDCScope(scope);
      await answer(code, { accountId, scope, grantId: await grant.save() });
    },
    decline: (code) => answer(code, { error: "access_denied" }),
    /** The server's clock is the real one, so its access tokens are aged by hand. */
    async expireAccess() {
      for (const token of issued.access) await token.adapter.upsert(token.jti, { ...token, exp: 1 }, 60);
    },
    revoke: () =>
      fetch(`${issuer}/token/revocation`, {
        method: "POST",
        body: new URLSearchParams({ client_id: CLIENT_ID, token: issued.refresh.at(-1) }),
      }),
  };
}
