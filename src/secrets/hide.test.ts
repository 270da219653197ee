import fc from "fast-check";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { hideSecrets } from "./hide.ts";

test.each([
  ["the password is Madeup-Teapot-00.", "the password is [hidden].", "password"],
  ["wifi pasword is sunflower", "wifi pasword is [hidden]", "password"],
  ["pw for the shop account:\nxk9!Plum", "pw for the shop account:\n[hidden]", "password"],
  ['my passphrase is "blue moon over tulsa"', 'my passphrase is "[hidden]"', "password"],
  ["Zq8!rain is the password", "[hidden] is the password", "password"],
  ["postgres://app:notreal99@db.example.com", "postgres://app:[hidden]@db.example.com", "password"],
  ["my pin is 4821", "my pin is [hidden]", "PIN"],
  ["SHOP_API_KEY=abcdef123456", "SHOP_API_KEY=[hidden]", "key"],
  ["4111 1111 1111 1111 exp 08/29 cvv 123", "[hidden] exp 08/29 cvv [hidden]", "card number"],
  ["backup codes: 1234 5678, 8765 4321", "backup codes: [hidden]", "recovery code"],
  ["the gate code is 7731", "the gate code is [hidden]", undefined],
])("%s", (text, hidden, kind) => {
  expect(hideSecrets(text)).toEqual({ text: hidden, secrets: kind ? [kind] : [] });
  expect(hideSecrets(hidden).text).toBe(hidden);
});

test.each([
  "The password is in the green notebook.",
  "My password is expired",
  "reset your password at https://example.com/reset?token=abc",
  "tracking number 4111 1111 1111 1111",
  "the card ending in 0155",
  "the key is under the mat at 14b",
])("%s holds no secret", (text) => expect(hideSecrets(text)).toEqual({ text, secrets: [] }));

const WAYS = [
  (value) => [["Dana", `the password is ${value}`]],
  (value) => [
    ["Sam", "what's the router password?"],
    ["Dana", value],
  ],
  (value) => [
    ["Dana", "here is the password"],
    ["Dana", value],
  ],
  (value) => [
    ["Dana", `pw: ${value}`],
    ["Sam", `Can you check that ${value} is right?`],
  ],
  (value) => [["Sam", `Can you log in for me? The password is ${value}`]],
];

test("no secret's value gets past ingest, into any table", async () => {
  const value = fc.stringMatching(/^[A-Z][a-z]{3,8}[!#_-]?[0-9]{2,4}[a-z]{0,3}$/);
  await fc.assert(
    fc.asyncProperty(value, fc.constantFrom(...WAYS), async (secret, way) => {
      const dana = await household({ start: "2026-03-02T09:00" });
      for (const [from, text] of way(secret)) await dana.happens({ source: "sms", thread: "Sam", from, text });
      await dana.advanceTo("2026-03-02T15:00");
      const tables = await dana.store.db.introspection.getTables();
      const rows = await Promise.all(tables.map(({ name }) => dana.store.db.selectFrom(name).selectAll().execute()));
      expect(JSON.stringify(rows)).toContain("[hidden]");
      expect(JSON.stringify(rows)).not.toContain(secret);
    }),
    { seed: 7, numRuns: 25 },
  );
});
