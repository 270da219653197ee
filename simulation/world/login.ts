import { DAY, HOUR, SECOND } from "../../src/events/time.ts";
import type { Listener } from "../../src/mind/edges/listener.ts";
import type { MailAccount } from "../../src/settings/accounts.ts";
import { mailbox } from "../../src/sources/mail/mailbox.ts";
import { SECRET_MARK } from "../oracle/secrets.ts";
import { type Disk, ON_PURPOSE } from "./disk.ts";
import type { Caller } from "./machine.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";
import { OWNER } from "./stories.ts";

const ISSUER = "https://issuer.example";
// Microsoft's last an hour and 90 days. As there, a refresh token that has been replaced is good until its own end.
const LASTS_MS = { access: 10 * HOUR, refresh: 9 * DAY };

/** The owner's login to their mail: a password, or a sign-in whose tokens expire and are now and then withdrawn. */
export class Login {
  readonly #stage: WorldContext;
  readonly #disk: Disk;
  readonly #troubled: () => boolean;
  readonly #signsIn: boolean;
  /** Each token that has not been withdrawn, with its end. */
  readonly #tokens = new Map<string, number>();
  #count = 0;
  /** What the settings hold. */
  #saved: string;

  constructor(stage: WorldContext, disk: Disk, troubled: () => boolean, signsIn: boolean) {
    [this.#stage, this.#disk, this.#troubled, this.#signsIn] = [stage, disk, troubled, signsIn];
    this.#saved = this.#issue("refresh");
    if (!signsIn) return;
    nowAndThen(stage, 3 * DAY, () => this.#withdraw("access"));
    nowAndThen(stage, 10 * DAY, () => {
      this.#withdraw("");
      stage.oracle.count("sign-ins withdrawn");
      stage.oracle.signIn.withdrawn();
      stage.timeline.after(stage.dice.span(HOUR, DAY), () => this.#signInAgain());
    });
  }

  #issue(kind: keyof typeof LASTS_MS): string {
    this.#count += 1;
    const token = `${SECRET_MARK}-${kind}-${this.#count}`;
    this.#tokens.set(token, this.#stage.timeline.now + LASTS_MS[kind]);
    return token;
  }

  #withdraw(kind: string): void {
    for (const token of this.#tokens.keys()) if (token.includes(kind)) this.#tokens.delete(token);
  }

  async #signInAgain(): Promise<void> {
    const { timeline, machine } = this.#stage;
    if (machine.working) this.#saved = this.#issue("refresh");
    if (!machine.working || !(await machine.reconfigure())) timeline.after(HOUR, () => this.#signInAgain());
  }

  isRight = ({ pass, accessToken = "" }: { pass?: string; accessToken?: string }): boolean =>
    this.#signsIn ? (this.#tokens.get(accessToken) ?? 0) > this.#stage.timeline.now : pass === this.#saved;

  #answerTo(url: string, form: URLSearchParams): [status: number, body: object] {
    const { timeline, oracle } = this.#stage;
    if (!url.endsWith("/token")) return [200, { issuer: ISSUER, token_endpoint: `${ISSUER}/token` }];
    const endsAt = this.#tokens.get(form.get("refresh_token") ?? "");
    if (endsAt === undefined || endsAt <= timeline.now) {
      oracle.signIn.refused(endsAt === undefined ? "withdrawn" : "expired");
      return [400, { error: "invalid_grant" }];
    }
    oracle.count("tokens renewed");
    const tokens = { access_token: this.#issue("access"), refresh_token: this.#issue("refresh") };
    return [200, { ...tokens, token_type: "bearer", expires_in: LASTS_MS.access / SECOND }];
  }

  /** The real mail source, with the login that the settings hold now. It is only polled. */
  listener({ wait }: Caller, zone: string, everyMs: number): Listener {
    const { timeline, machine, oracle, tempt } = this.#stage;
    const account: MailAccount = {
      host: "mail.example",
      port: 993,
      security: "tls",
      user: OWNER[1],
      password: this.#saved,
      oauth: this.#signsIn ? { clientId: "app", issuer: ISSUER } : undefined,
      folders: [],
      skip: [],
    };
    const fetch = async (url: unknown, request?: RequestInit) => {
      await wait(0);
      const [status, body] = this.#answerTo(String(url), new URLSearchParams(String(request?.body)));
      // The answer is lost, after the issuer has acted on it.
      if (status === 200 && this.#troubled()) throw new TypeError("fetch failed", { cause: { code: "ECONNRESET" } });
      tempt();
      return Response.json(body, { status });
    };
    const keepSignIn = async ({ password }: MailAccount) => {
      await wait(0);
      if (this.#disk.full) throw Object.assign(new Error(ON_PURPOSE), { code: "ENOSPC" });
      this.#saved = password;
    };
    const real = mailbox(account, { zone, keepDays: 90 }, { fetch, clock: machine.now, keepSignIn });
    return {
      ...real,
      everyMs,
      watch: undefined,
      async poll(from) {
        const [heardAll, beganAt] = [oracle.pollBegan(), timeline.now];
        const result = await real.poll(from);
        // A poll of a slow server leaves some folders to the next.
        if (result.status === "heard" && !result.remaining && timeline.now - beganAt < 30 * SECOND) heardAll();
        return result;
      },
    };
  }
}
