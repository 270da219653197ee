import { useEffect, useState } from "preact/hooks";
import { call, sessionKey, signedOut, Unreachable } from "../../lib/api.ts";
import { place } from "../../lib/place.ts";
import { pushEndpoint } from "../../lib/push.ts";
import { Form } from "../../parts/forms.tsx";
import { Mark } from "../../parts/mark.tsx";
import { Waiting } from "../../parts/waiting.tsx";

/** Takes a link or its last part. A spent link in a browser that is signed in already just opens the app. */
async function signIn(link: string): Promise<void> {
  const code = /[\da-f]{64}/.exec(link)?.[0];
  if (!code) throw new Error("That is not a whole sign-in link. Copy all of it.");
  const key = sessionKey.make();
  try {
    await call("POST", "/sign-in", { key, endpoint: await pushEndpoint() }, { token: code });
    sessionKey.keep(key);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    await call("GET", "/api/overview").catch(() => {
      throw new Error("That link has been used, or is over ten minutes old. Make a new one.");
    });
  }
  history.replaceState(null, "", "/#/today");
  place.set(["today"]);
  signedOut.set(false);
}

export function SignIn({ code }: { code?: string }) {
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    if (code) signIn(code).catch((error: Error) => setRefusal(error.message));
  }, [code]);
  if (code && !refusal) return <Waiting />;
  return (
    <main class="threshold">
      <Mark size="large" />
      <h1>Insula</h1>
      <p class="lead">
        To come in, run <code>insula open</code> where Insula lives, and follow its link or scan its code.
      </p>
      <Form
        class="line"
        send={(field) => {
          setRefusal(undefined);
          return signIn(field("link"));
        }}
      >
        <input name="link" aria-label="Sign-in link" placeholder="Or paste the link here" required autocomplete="off" />
        <button type="submit">Sign in</button>
      </Form>
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </main>
  );
}
