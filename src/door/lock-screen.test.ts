import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { extractorHere } from "../run/extractors.ts";
import { forLockScreen, looksPrivate } from "./lock-screen.ts";

const shows = async (text, extractor = extractorHere()) => (await forLockScreen(text, "discreet", extractor)) === text;

test.each([
  "Dein Bestätigungscode lautet 482913.",
  "La contraseña del portal es lunaRoja7",
  "Der Befund ist da: es ist leider Multiple Sklerose.",
  "Tiene una deuda pendiente y su cuenta pasará a embargo.",
  "Your results confirm early Parkinson's.",
  "Hydraulik przyjdzie jutro o dziewiątej rano.",
  "明日の九時に配管工が来ます。",
])(
  "a line that is private or unreadable stays off the lock screen, though no listed word is in it: %s",
  async (text) => {
    expect([looksPrivate(text), await shows(text)]).toEqual([false, false]);
  },
);

test.each(["The plumber is at the door.", "Dein Zug fährt um 14:05 von Gleis 3.", "Recoge a Leo a las cinco."])(
  "a harmless one shows: %s",
  async (text) => expect(await shows(text)).toBe(true),
);

test("the word list holds whatever the extractor says, and nothing shows without the extractor", async () => {
  expect(await shows("Your biopsy is back.", { privacyOf: async () => 0 })).toBe(false);
  expect(await shows("The plumber is here.", { privacyOf: () => Promise.reject(new Error("gone")) })).toBe(false);
});

test("the phone gets the discreet line, and the app the whole word", async () => {
  const dana = await household({ start: "2026-03-02T09:00", extractor: extractorHere() });
  await dana.receives({ from: "Kita", text: "Noa hatte einen epileptischen Anfall, bitte holen Sie sie sofort ab." });
  await dana.advanceTo("2026-03-02T09:30");
  expect(dana.pushes).toMatchObject([{ text: expect.stringMatching(/^(?!.*Anfall).*Open Insula to see it\.$/) }]);
  expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("Anfall") }]);
});
