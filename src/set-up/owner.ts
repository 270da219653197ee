import { isName } from "../events/people.ts";
import { type Interview, must } from "./interview.ts";

export const ADDRESS = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
const parts = (list: string) => list.split(",").flatMap((part) => part.trim() || []);

export async function owner(ask: Interview): Promise<void> {
  const { owner: known, tz: zone } = ask.config();
  const names = await ask.ask({
    flag: "name",
    message: "What do people call you? Like: Dana, Dana Whitlock",
    otherwise: known.filter(isName).join(", ") || undefined,
    check: (answer) =>
      must(parts(answer).length > 0 && parts(answer).every(isName), "Give a name here. Addresses come next."),
  });
  const addresses = await ask.ask({
    flag: "addresses",
    message: "Your mail addresses and phone numbers, with commas between them",
    otherwise: known.filter((one) => !isName(one)).join(", "),
    check: (answer) =>
      must(
        parts(answer).every((one) => ADDRESS.test(one) || /^\+?[\d\s().-]{7,}$/.test(one)),
        "Write them like dana@example.com, +1 555 555 0100.",
      ),
  });
  const tz = await ask.setting("tz", {
    flag: "tz",
    message: "Your time zone",
    otherwise: (!ask.isSet("tz") && ask.zoneHere) || zone,
  });
  await ask.save({ owner: [...parts(names), ...parts(addresses)], tz });
}
