import { expect, test } from "vitest";
import { sumsIn } from "./sums.ts";

test.each<[string, ...string[]]>([
  ["You owe $1,204.50, and a fee of £5.", "$1,204.50", "£5"],
  ["Offener Betrag: 1.084,20 €", "1.084,20 €"],
  ["Bitte CHF 1'250.– oder 40 Euro zahlen", "CHF 1'250.–", "40 Euro"],
  ["Son 1.500 pesos", "1.500 pesos"],
  ["Il reste 1 200,00 € et 12€50", "1 200,00 €", "12€50"],
  ["O boleto de R$ 1.190,00 vence hoje", "R$ 1.190,00"],
  ["Importo: EUR 438,00", "EUR 438,00"],
  ["Graag € 54,- overmaken", "€ 54,-"],
  ["Pay ₹1,14,250 today", "₹1,14,250"],
  ["Room 12 € 40,00", "€ 40,00"],
  ["AMOUNT DUE 131.09", "131.09"],
  ["Rechnungsbetrag: 1.084,66", "1.084,66"],
  ["Total used: 312.40 kWh"],
  ["Balance as of 12.03.2027"],
  ["Order 4412 ships at 10.30"],
])("%s", (sentence, ...sums) => {
  expect(sumsIn(sentence).map(({ start, end }) => sentence.slice(start, end))).toEqual(sums);
});
