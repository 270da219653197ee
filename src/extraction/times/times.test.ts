import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type NamedTime, timesIn } from "./times.ts";

// A Wednesday, in the morning both in Europe and in the Americas' east.
const WRITTEN = Date.parse("2027-03-03T08:30Z");

const dayText = (day: number) => new Date(day * 86_400_000).toISOString().slice(0, 10).replace("2027-", "");
const clockText = (minute: number) => `${Math.floor(minute / 60)}:${String(minute % 60).padStart(2, "0")}`;
const shown = ({ day, minute, endMinute }: NamedTime) =>
  dayText(day) + (minute === undefined ? "" : ` ${clockText(minute)}`) + (endMinute ? `-${clockText(endMinute)}` : "");

const timesOf = (zone: string, ...sentences: string[]) => timesIn(sentences, { at: WRITTEN, zone }).flat();
const read = (zone: string, ...sentences: string[]) =>
  timesOf(zone, ...sentences)
    .map(shown)
    .join(", ");

const BY_ZONE: Record<string, [sentence: string, times: string][]> = {
  "Europe/London": [
    ["Could you send it by thurs noon?", "03-04 12:00"],
    ["Please pay within 10 working days.", "03-17"],
    ["We will come between 8 and 12 tomorrow.", "03-04 8:00-12:00"],
    ["See you half seven tonight", "03-03 19:30"],
    ["It is due on 04/05/2027.", "05-04"],
    ["The fee is owed by the last day of April.", "04-30"],
    ["Your 16:45 sailing today is delayed.", "03-03 16:45"],
    ["The match is Saturday, kick-off 10:15", "03-06 10:15"],
    ["It is still 12 on Sunday", "03-07 12:00"],
    ["The party is Friday from 6 at ours", "03-05 18:00"],
    ["We have moved it from 2pm to 4pm.", "03-03 14:00, 03-03 16:00"],
    ["We have moved it to Friday from 2pm to 4pm.", "03-05 14:00-16:00"],
    ["The call is next Tuesday, 1pm PT.", "03-09 21:00"],
    ["Thank you for your letter of 17 November.", "2026-11-17"],
    ["You leave on Wed 17 Nov, 08:33.", "11-17 8:33"],
    ["I booked a table for 4 and it may cost 12.50 each.", ""],
    ["We sat on the 3rd floor, which is open 24/7.", ""],
  ],
  "America/New_York": [
    ["It is due on 04/05/2027.", "04-05"],
    ["Pay by 8am 6/14 to keep your service.", "06-14 8:00"],
    ["Your visit is on Sat 11/6 at 3:20 PM.", "11-06 15:20"],
  ],
  "Europe/Berlin": [
    ["Bitte überweisen Sie bis zum 15.04.2027.", "04-15"],
    ["Wir kommen morgen um halb acht.", "03-04 7:30"],
    ["Guten Morgen, der Termin ist am Di., 11.05., 15:30 bis 17:00 Uhr.", "05-11 15:30-17:00"],
    ["Die Schule endet heute schon um 11:15.", "03-03 11:15"],
    ["Könnten Sie es bis zum 20. überweisen?", "03-20"],
    ["Wir zahlen bis zum 15. des Monats.", "03-15"],
    ["Der Betrag ist zahlbar innert 30 Tagen.", "04-02"],
    ["Wir haben es von 14 auf 16 Uhr verschoben.", "03-03 14:00, 03-03 16:00"],
    ["Das gilt bis zum 18. Geburtstag.", ""],
  ],
  "Europe/Madrid": [
    ["Nos vemos mañana por la mañana a las siete y media.", "03-04 7:30"],
    ["Le recordamos que mañana de 16 a 19 van los montadores.", "03-04 16:00-19:00"],
    ["El jueves de 9 a 14 h se cambia la bajante.", "03-04 9:00-14:00"],
    ["El plazo es hasta el 18-04.", "04-18"],
    ["Tiene que pagar antes del 30 de abril.", "04-30"],
    ["Te lo envío esta misma tarde.", "03-03"],
    ["Son las 3 llaves de la puerta 12.", ""],
  ],
  "Europe/Paris": [
    ["Le plombier passe demain entre midi et deux.", "03-04 12:00-14:00"],
    ["Votre train part le 16/03/2027 à 09h05.", "03-16 9:05"],
    ["Merci de régler sous huit jours.", "03-11"],
    ["Merci de régler avant le 15 courant.", "03-15"],
    ["Le trajet dure 2h30 pour 3 personnes.", ""],
  ],
  "Europe/Lisbon": [
    ["A consulta é na 3ª feira às 14h.", "03-09 14:00"],
    ["A consulta fica para 09-04 às 11:40.", "04-09 11:40"],
    ["Tem de pagar até ao final do mês de maio.", "05-31"],
    ["Vamos na sexta, das 13h às 16h.", "03-05 13:00-16:00"],
    ["É a segunda vez que compro as 3 caixas.", ""],
  ],
  "Europe/Rome": [
    ["La visita è il 14/10 ore 16:20.", "10-14 16:20"],
    ["Martedì 9 marzo dalle 14 alle 19 mancherà l'acqua.", "03-09 14:00-19:00"],
    ["Il lavoro slitta a giovedì 11 marzo, dalle 14 alle 19.", "03-11 14:00-19:00"],
    ["Sono da lei tra una mezz'oretta.", "03-03 10:00"],
    ["Si prega di pagare entro sessanta giorni.", "05-02"],
    ["Il viaggio dura 3 ore.", ""],
  ],
  "Europe/Amsterdam": [
    ["Ik kom morgen om kwart voor 10.", "03-04 9:45"],
    ["We zien elkaar zondag om half drie.", "03-07 14:30"],
    ["U wordt 14-04 om 13:20 verwacht.", "04-14 13:20"],
    ["Laat het me vóór de 23e weten.", "03-23"],
    ["Dat is al voor de 10e keer.", ""],
  ],
};

describe.each(Object.entries(BY_ZONE))("for an owner in %s", (zone, table) => {
  test.each(table)("%s", (sentence, times) => expect(read(zone, sentence)).toBe(times));
});

test("the words tell the language, wherever the owner lives", () => {
  expect(read("America/New_York", "Bitte bis zum 04/05/2027 zahlen, wir kommen um halb acht.")).toBe(
    "05-04, 05-04 7:30",
  );
});

test("a clock takes the day that its message names, but the end of the day is today's", () => {
  expect(read("Europe/London", "Date: 9 May", "Departs: 06:10")).toBe("05-09, 05-09 6:10");
  expect(read("Europe/London", "The fair is on 9 May.", "Please answer by end of day.")).toBe("05-09, 03-03 17:00");
});

test("a clock after a date long past is on that date, and one after yesterday is today's", () => {
  expect(read("Europe/London", "On 20 February you sailed with us to Calais, leaving at 17:40.")).toBe(
    "02-20, 02-20 17:40",
  );
  expect(read("Europe/London", "After our talk yesterday, please send the plans by 5pm.")).toContain("03-03 17:00");
});

test("a time is an instant in the owner's zone, and a day alone lasts to its end", () => {
  const [clock, day] = timesOf("Europe/London", "Come on 29 March at 9am.", "Pay by 28 March.");
  expect([clock?.at, day?.at]).toEqual([Date.parse("2027-03-29T08:00Z"), Date.parse("2027-03-28T23:00Z")]);
});

test("a weekday that does not fit its date is kept beside it", () => {
  const [time] = timesOf("Europe/London", "See you on Thursday 12 March.");
  expect([time?.day, time?.otherDay].map((day) => dayText(day ?? 0))).toEqual(["03-12", "03-11"]);
});

test("any jumble of words gives real instants, inside the sentence", () => {
  const words = Object.values(BY_ZONE).flatMap((table) => table.flatMap(([sentence]) => sentence.split(" ")));
  const jumbles = fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ unit: "binary" })), { maxLength: 12 });
  fc.assert(
    fc.property(jumbles, (jumble) => {
      const sentence = jumble.join(" ");
      return timesOf("Europe/Berlin", sentence).every(
        ({ start, end, at }) => start >= 0 && start < end && end <= sentence.length && Number.isFinite(at),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
