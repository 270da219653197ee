import { expect, test } from "vitest";
import { mailOf } from "../../../test/attachments.ts";
import { mail, readFile } from "../../../test/files.ts";

const script = (json) =>
  `<script type="application/ld+json">${typeof json === "string" ? json : JSON.stringify(json)}</script>`;
const read = async (html) => (await readFile(mail({ "Content-Type": "text/html" }, `${html}<p>Merci</p>`))).events;

const AT = "2026-03-09T08:12:00+01:00";
const start = Date.parse(AT);
const FLIGHT = {
  "@type": "FlightReservation",
  reservationNumber: "Q7",
  reservationFor: { airline: { iataCode: "ZZ" }, flightNumber: 12, departureTime: AT },
};

test.each([
  ["flight", "Flight ZZ 12", FLIGHT],
  ["train", "Train 511", { "@type": "TrainReservation", reservationFor: { trainNumber: "511", departureTime: AT } }],
  ["bus", "Bus to Gent", { "@type": "BusReservation", reservationFor: { arrivalBusStop: "Gent", departureTime: AT } }],
  [
    "lodging",
    "Stay at Hôtel Lac",
    { "@type": "LodgingReservation", reservationFor: { name: "Hôtel Lac" }, checkinDate: AT },
  ],
  ["car", "Rental car from Rodo", { "@type": "RentalCarReservation", provider: { name: "Rodo" }, pickupTime: AT }],
  ["event", "Fado", { "@type": "EventReservation", reservationFor: { name: "Fado", startDate: { "@value": AT } } }],
  [
    "restaurant",
    "Table at Da Pia",
    { "@type": "FoodEstablishmentReservation", reservationFor: { name: "Da Pia" }, startTime: AT },
  ],
])("a %s is a booking and a calendar entry, which its cancellation replaces", async (kind, title, thing) => {
  const [message, entry] = await read(script(thing));
  expect(message.bookings).toMatchObject([{ kind, title, start, calendar: entry.id, cancelled: undefined }]);
  const [, cancelled] = await read(script({ ...thing, reservationStatus: "http://schema.org/ReservationCancelled" }));
  expect(cancelled).toMatchObject({ id: entry.id, title, start, cancelled: true });
});

test.each([
  ["under @graph", script({ "@graph": [FLIGHT] })],
  ["once for each traveller", script([FLIGHT, FLIGHT])],
  ["with a comma too many", script(JSON.stringify(FLIGHT).replace(/}$/, ",}"))],
  ["with its quotes escaped", script(JSON.stringify(FLIGHT).replaceAll('"', "&quot;"))],
  ["after a script that is no JSON", script("{]<") + script(FLIGHT)],
  ["after one that is nested without end", script("[".repeat(50_000)) + script(FLIGHT)],
  ["after one that is nested very deep", script(`${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`) + script(FLIGHT)],
  [
    "before microdata that is nested without end",
    `${script(FLIGHT)}<p>Merci</p>${"<div itemscope itemprop=a>".repeat(50_000)}`,
  ],
  [
    "in microdata whose <div> ends its <p>",
    `<p itemscope itemtype="http://schema.org/FlightReservation"><div itemprop="reservationFor" itemscope>
     <meta itemprop="flightNumber" content="ZZ 12"><time itemprop="departureTime" datetime="${AT}"></time></div></p>`,
  ],
])("a flight is read %s", async (_, html) => {
  expect(await read(html)).toMatchObject([{ text: "Merci" }, { title: "Flight ZZ 12", start }]);
});

test("markup counts beside a full plain part", async () => {
  const plain = "Thank you for booking with us. ".repeat(30).trim();
  const parts = [
    ["text/plain", plain],
    ["text/html", `${script(FLIGHT)}<p>${plain}</p>`],
  ];
  const { events } = await readFile(mailOf({ "Content-Type": "multipart/alternative; boundary=part" }, ...parts));
  expect(events).toMatchObject([{ text: plain }, { title: "Flight ZZ 12" }]);
});

test("an invoice gives its amount, its day and its status", async () => {
  const invoice = {
    "@type": "Invoice",
    provider: { name: "Eau du Lac" },
    totalPaymentDue: { price: 84.2, priceCurrency: "EUR" },
    paymentDueDate: "2026-03-20",
    paymentStatus: "https://schema.org/PaymentPastDue",
  };
  expect((await read(script(invoice)))[0].bills).toEqual([
    {
      payee: "Eau du Lac",
      amount: "84.20 EUR",
      dueAt: Date.parse("2026-03-20T05:00Z"),
      allDay: true,
      status: "overdue",
    },
  ]);
});

test("a parcel gives how long it is held", async () => {
  const parcel = {
    "@type": "ParcelDelivery",
    carrier: "Colis Vite",
    deliveryStatus: { availableThrough: "2026-03-20" },
  };
  expect((await read(script(parcel)))[0].parcels).toMatchObject([
    { carrier: "Colis Vite", status: "ready-for-pickup", heldUntil: Date.parse("2026-03-21T04:59Z") },
  ]);
});

test("of a thousand reservations, twenty are read", async () => {
  const many = Array.from({ length: 1000 }, (_, n) => ({ ...FLIGHT, reservationNumber: `Q${n}` }));
  expect((await read(script(many)))[0].bookings).toHaveLength(20);
});

test("a table without end is cut, and its first rows are kept", async () => {
  const [{ text }] = await read(`<table><tr><th>Amount due<td>$84.20${"<tr><td>1".repeat(20_000)}<tr><td>Last</table>`);
  expect([text.split("\n")[0], text.includes("Last")]).toEqual(["Amount due: $84.20", false]);
});
