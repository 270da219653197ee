// Outlook.com and Microsoft 365 take no password over IMAP: the owner signs in by OAuth's device flow.
import * as openid from "openid-client";
import { MINUTE, SECOND } from "../../events/time.ts";
import { addressOf, type MailAccount, mailAccountAt } from "../../settings/accounts.ts";
import { type Network, NOT_ALLOWED } from "../../wire/http.ts";
import { REFUSED_LOGIN, SourceFault } from "../source.ts";
import type { MailNetwork } from "./network.ts";

const SCOPE = "https://outlook.office.com/IMAP.AccessAsUser.All offline_access";
const PATIENCE_SECONDS = 20;
const RENEW_BEFORE_MS = 2 * MINUTE;

type App = NonNullable<MailAccount["oauth"]>;

const SIGN_IN_AGAIN =
  'has been withdrawn, or has expired: sign in again, in Settings or with "insula init --only mail"';

/** Microsoft's own numbers say more than OAuth's words do. */
const MEANINGS: [RegExp, string][] = [
  [/AADSTS(7000218|70002)\b/, 'wants a secret from this app: turn on "Allow public client flows" in its registration'],
  [
    /AADSTS(50194|50059|9002331|9002332)\b/,
    "does not let this app sign in every kind of account: allow that in its registration, or set microsoftIssuer",
  ],
  [
    /AADSTS(65001|9009[45]|53003|530036)\b/,
    "wants your organisation's consent: ask its administrator to allow the app",
  ],
  [/^(invalid|unauthorized)_client/, "does not know this app: check microsoftClientId against its registration"],
  [/^(access_denied|authorization_declined)/, "says that the sign-in was declined: try again, and accept"],
  [/^(expired_token|bad_verification_code)/, "says that the code has expired: try again"],
  [/^(invalid_grant|interaction_required)/, `says that your sign-in ${SIGN_IN_AGAIN}`],
];

/** The server's description is matched, and never repeated. */
function faultOf(error: unknown, { issuer }: App): SourceFault {
  const { host } = new URL(issuer);
  if (error instanceof openid.ResponseBodyError) {
    const said = `${error.error} ${error.error_description}`;
    const meaning = MEANINGS.find(([pattern]) => pattern.test(said))?.[1];
    if (meaning) return new SourceFault(`${host} ${meaning}`, REFUSED_LOGIN);
    const code = /AADSTS\d+/.exec(said)?.[0] ?? /^\w{1,40}/.exec(said)?.[0];
    return new SourceFault(`${host} refused the sign-in, ${code}`);
  }
  const { cause, code } = Object(error) as { cause?: { code?: string }; code?: string };
  if (cause?.code === "NOT_ALLOWED") return new SourceFault(`${host}: ${NOT_ALLOWED}`, { needsOwner: true });
  return new SourceFault(`${host} gives no sign-in, ${cause?.code ?? code}: check the network, and microsoftIssuer`);
}

const discover = ({ issuer, clientId }: App, { fetch }: Network) =>
  openid.discovery(new URL(issuer), clientId, undefined, openid.None(), {
    [openid.customFetch]: fetch as openid.CustomFetch,
    timeout: PATIENCE_SECONDS,
    // The settings take http:// only for this machine.
    execute: issuer.startsWith("http://") ? [openid.allowInsecureRequests] : [],
  });

interface SignIn extends App {
  /** The mailbox's address. */
  user: string;
  /** Its IMAP server, where that is not Microsoft's: `imaps://HOST`. */
  server?: string;
}

export interface DeviceFlow {
  /** The page that the owner opens, on any device, and the code that they type there. */
  url: string;
  code: string;
  expiresAt: number;
  /** Waits for them, and gives the account's address for `imapUrl`, which is a secret. */
  finished(signal?: AbortSignal): Promise<string>;
}

/** Both this and `finished` throw a UsageError that says what is wrong and how to mend it. */
export async function beginSignIn(signIn: SignIn, network: Network): Promise<DeviceFlow> {
  const { user, clientId, issuer, server = "imaps://outlook.office365.com" } = signIn;
  const oauth = { clientId, issuer };
  const account = { ...mailAccountAt(server.replace("://", "://user:token@")), user, oauth };
  const failing = (error: unknown) => Promise.reject(faultOf(error, oauth));
  const config = await discover(oauth, network).catch(failing);
  const device = await openid.initiateDeviceAuthorization(config, { scope: SCOPE }).catch(failing);
  const { host } = new URL(issuer);
  if (!/^https?:\/\//.test(device.verification_uri)) throw new SourceFault(`${host} gave no page to sign in on`);
  return {
    url: device.verification_uri,
    code: device.user_code,
    expiresAt: network.clock() + device.expires_in * SECOND,
    async finished(stop) {
      const expiry = AbortSignal.timeout(device.expires_in * SECOND);
      const signal = stop ? AbortSignal.any([expiry, stop]) : expiry;
      const tokens = await openid.pollDeviceAuthorizationGrant(config, device, undefined, { signal }).catch((error) => {
        if (signal.aborted)
          throw new SourceFault(expiry.aborted ? "the code has expired: try again" : "it was stopped");
        return failing(error);
      });
      if (tokens.refresh_token) return addressOf({ ...account, password: tokens.refresh_token });
      throw new SourceFault(`${host} gave no lasting sign-in: give the app the offline_access permission`);
    },
  };
}

/** An account's access tokens, which stay in memory. Each new refresh token is saved, since one lasts only 90 days. */
export function accessTokens(account: MailAccount & { oauth: App }, network: MailNetwork) {
  let refreshToken = account.password;
  let config: openid.Configuration | undefined;
  let access: { token: string; until: number } | undefined;

  async function refreshed() {
    config ??= await discover(account.oauth, network);
    return openid.refreshTokenGrant(config, refreshToken, { scope: SCOPE });
  }

  return {
    current: (): string | undefined => (access && network.clock() < access.until ? access.token : undefined),

    async renewed(): Promise<string> {
      access = undefined;
      const tokens = await refreshed().catch((error) => Promise.reject(faultOf(error, account.oauth)));
      const { access_token: token, expires_in: seconds = 0, refresh_token: newest = refreshToken } = tokens;
      access = { token, until: network.clock() + seconds * SECOND - RENEW_BEFORE_MS };
      if (newest === refreshToken) return token;
      refreshToken = newest;
      await network.keepSignIn?.({ ...account, password: newest });
      return token;
    },
  };
}
