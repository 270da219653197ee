import { type MailAccount, mailAccountAt } from "../settings/accounts.ts";
import type { Interview } from "./interview.ts";

const GETTING_AN_ID = `Microsoft takes no password here. You sign in through an app that you register with it, once. That is free, but a personal account needs an Azure directory to hold it.
1. At https://entra.microsoft.com, open App registrations, then New registration.
2. Give it any name. Allow accounts in any organisation, and personal Microsoft accounts. Leave the redirect empty.
3. Under Authentication, turn on "Allow public client flows".
4. Copy the Application (client) ID from its Overview.
On Outlook.com, also turn IMAP on, under Settings, Mail, Forwarding and IMAP. At work, an administrator may have to allow IMAP and the app.`;

/** Signs the owner in on any device, by a code. The account's password is then a refresh token. */
export async function signInToMicrosoft(
  ask: Interview,
  user: string,
  server: string,
  issuer?: string,
): Promise<MailAccount> {
  const { microsoftClientId, microsoftIssuer } = ask.config();
  const clientId = await ask.setting("microsoftClientId", {
    flag: "microsoft-client-id",
    message: "Your app's client ID",
    about: GETTING_AN_ID,
    otherwise: microsoftClientId,
  });
  const { beginSignIn } = await import("../sources/mail/oauth.ts");
  const signIn = { user, server, clientId, issuer: issuer ?? microsoftIssuer };
  const flow = await ask.while("Asking Microsoft", () => beginSignIn(signIn, ask.io));
  ask.tell(`Open this page on any device, sign in as ${user}, and type this code there:`);
  ask.showCode(flow.url, flow.code);
  const account = mailAccountAt(await ask.while("Waiting for you to sign in", () => flow.finished(ask.io.signal)));
  if (ask.backend.maySet("microsoftClientId")) await ask.save({ microsoftClientId: clientId });
  return account;
}
