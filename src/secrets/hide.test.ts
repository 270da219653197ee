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
  ["G-482913 is your Examplo code", "[hidden] is your Examplo code", undefined],
  ["Your code is 482 913.", "Your code is [hidden].", undefined],
])("%s", (text, hidden, kind) => {
  expect(hideSecrets(text)).toEqual({ text: hidden, secrets: kind ? [kind] : [] });
  expect(hideSecrets(hidden).text).toBe(hidden);
});

// Braces mark what is hidden.
test.each([
  ["Das WLAN-Passwort ist {Sonnenblume}.", "password"],
  ["Routerkennwort: „{blauer Mond 7}“", "password"],
  ["meine Geheimzahl lautet {4821}", "PIN"],
  ["{482913} ist dein Bestätigungscode", undefined],
  ["Der API-Schlüssel ist {q8Zr2mXk41LpT0vBn7}", "key"],
  ["Kreditkarte {4111 1111 1111 1111}, Prüfziffer {123}", "card number"],
  ["Wiederherstellungscodes: {1234 5678, 8765 4321}", "recovery code"],
  ["Das Passwort ist {gespeichert}.", undefined],
  ["la contrasena del wifi es {girasol}", "password"],
  ["la clave es {Xk9!ciruela}", "password"],
  ["el NIP es {4821}", "PIN"],
  ["Tu código de verificación es {482-913}", undefined],
  ["la clave de la API es {q8Zr2mXk41LpT0vBn7}", "key"],
  ["tarjeta {4111 1111 1111 1111} y el código de seguridad {123}", "card number"],
  ["frase de recuperación: {ábaco barco cielo dedo}", "recovery code"],
  ["le mdp c'est {tournesol}", "password"],
  ["Mot de passe\u00a0: {Xk9!prune}", "password"],
  ["mon code confidentiel est {4821}", "PIN"],
  ["Code {902 441} pour valider votre achat", undefined],
  ["digicode {45A89}, 3e étage", undefined],
  ["la clé API est {q8Zr2mXk41LpT0vBn7}", "key"],
  ["ma carte {4111 1111 1111 1111}, cryptogramme {123}", "card number"],
  ["codes de secours : {ab12-cd34-ef56}", "recovery code"],
  ["a senha do wifi é {girassol}", "password"],
  ["palavra-passe: {Xk9!ameixa}", "password"],
  ["a senha do cartão é {4821}", "PIN"],
  ["O seu código de verificação é {482913}", undefined],
  ["a chave da API é {q8Zr2mXk41LpT0vBn7}", "key"],
  ["cartão {4111 1111 1111 1111}, código de segurança {123}", "card number"],
  ["códigos de recuperação: {ab12-cd34-ef56}", "recovery code"],
  ["la password del wifi è {girasole}", "password"],
  ["il codice del bancomat è {48213}", "PIN"],
  ["Il tuo codice è {482913}", undefined],
  ["la chiave API è {q8Zr2mXk41LpT0vBn7}", "key"],
  ["carta {4111 1111 1111 1111}, codice di sicurezza {123}", "card number"],
  ["codici di recupero: {ab12-cd34-ef56}", "recovery code"],
  ["het wifiwachtwoord is {zonnebloem} hoor", "password"],
  ["mijn pincode is {4821}", "PIN"],
  ["Uw verificatiecode is {482913}.", undefined],
  ["de API-sleutel is {q8Zr2mXk41LpT0vBn7}", "key"],
  ["kaartnummer {4111 1111 1111 1111}, op de achterkant {123}", "card number"],
  ["herstelcodes: {ab12-cd34-ef56}", "recovery code"],
])("%s", (marked, kind) => {
  const hidden = marked.replace(/\{.*?\}/g, "[hidden]");
  expect(hideSecrets(marked.replace(/[{}]/g, ""))).toEqual({ text: hidden, secrets: kind ? [kind] : [] });
});

test.each([
  "The password is in the green notebook.",
  "My password is expired",
  "reset your password at https://example.com/reset?token=abc",
  "tracking number 4111 1111 1111 1111",
  "the card ending in 0155",
  "the key is under the mat at 14b",
  "Your booking code is 482913",
  "Ihr Passwort ist abgelaufen.",
  "Der Schlüssel liegt bei Frau Maier, Wohnung 1204",
  "Sendungsnummer 4111 1111 1111 1111",
  "La clave es practicar.",
  "Su código postal es 28013",
  "Votre mot de passe est expiré.",
  "A senha é a mesma de sempre",
  "minha chave pix é 7f3a9c1e-55b2-4c0d-9e11-0a1b2c3d4e5f",
  "La password è scaduta.",
  "Il codice cliente è 88213345",
  "Je wachtwoord is verlopen.",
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
  (value) => [
    ["Sam", "wie ist das WLAN-Passwort?"],
    ["Dana", value],
  ],
  (value) => [
    ["Sam", "¿me pasas la contraseña?"],
    ["Dana", `sí, es ${value}`],
  ],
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
