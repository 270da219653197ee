import type { MailAccount } from "../../settings/accounts.ts";
import type { Network } from "../../wire/http.ts";

export interface MailNetwork extends Network {
  /** Saves an account whose refresh token has been renewed. */
  keepSignIn?(account: MailAccount): Promise<void>;
}
