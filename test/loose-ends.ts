import { utc } from "../src/events/time.ts";

export const LEASE = "Dana, please sign and return the lease by Thursday at 3 PM.";
export const VENUE = "Dana, which venue do you prefer for the party?";
export const PROMISE = "I will send you the photos from the trip.";
export const ASKED = "Could you send me the quote for the roof?";

export const NOTICING = { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice", INSULA_TICK_SECONDS: "240" };

const WATER = {
  id: "water",
  source: "mail",
  thread: "water",
  from: "billing@citywater.example",
  fromName: "City Water",
  subject: "Your March bill",
  text: "Your water bill of $84.20 is due on March 20. Please pay by then to avoid a late fee.",
};

/** Gives a running daemon an ask with a time, a bill, an ask with none, a promise, and something to wait for. */
export async function withLooseEnds(daemon) {
  const text = (thread, text, from = thread) => ({ id: thread, source: "sms", thread, from, to: [thread], text });
  const messages = [
    text("Priya", VENUE),
    WATER,
    text("Sam", LEASE),
    text("Noor", PROMISE, "Dana"),
    text("Kit", ASKED, "Dana"),
  ];
  await daemon.post(
    "/api/events",
    messages.map((message) => ({ ...message, at: utc(daemon.world.now()) })),
  );
  await daemon.world.pass(1000);
  const list = async (query = "") => (await daemon.get(`/api/loose-ends${query}`)).items;
  return { ...daemon, list, endOf: async (name) => (await list()).find(({ who }) => who === name) };
}
