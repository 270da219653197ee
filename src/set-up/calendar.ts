import { counted } from "../events/counted.ts";
import { type CalendarAccount, calendarAccountAt } from "../settings/accounts.ts";
import { checkCalendar } from "../sources/calendar/account.ts";
import type { Interview } from "./interview.ts";
import { accountsWith, withLogin } from "./saved-accounts.ts";

export async function tryCalendar(ask: Interview, account: CalendarAccount): Promise<string> {
  const entries = await ask.while("Reading it", () => checkCalendar(account, ask.io, ask.config().tz));
  return `The calendar has ${counted(entries.length, "entry", "entries")} in the coming year.`;
}

export async function calendar(ask: Interview): Promise<void> {
  const { calendarUrl: known } = ask.config();
  const wanted =
    known.length > 0 ? "Add another calendar?" : "Follow a calendar? Insula catches a message that clashes with it.";
  if (!(await ask.wants("calendar", wanted))) return;
  const withScheme = (answer: string) => (/^\w+:\/\//.test(answer) ? answer : `https://${answer}`);
  let url = withScheme(
    await ask.ask({
      flag: "calendar",
      message: "The calendar's address",
      about:
        'Google: the "secret address in iCal format", in the calendar\'s settings.\n' +
        "iCloud: https://caldav.icloud.com\nFastmail: https://caldav.fastmail.com\nOthers: any .ics link or CalDAV server.",
      check: (answer) => calendarAccountAt(withScheme(answer)),
    }),
  );
  const needsNoLogin = calendarAccountAt(url).login !== undefined || /^webcal|\.ics\b/i.test(url);
  const user =
    needsNoLogin && !ask.has("calendar-user")
      ? ""
      : await ask.ask({ flag: "calendar-user", message: "Its user name, if it needs one", otherwise: "" });
  if (user)
    url = withLogin(
      url,
      "https://",
      user,
      await ask.ask({ flag: "calendar-password", message: "Its password, or app password", secret: true }),
    );

  const found = await tryCalendar(ask, calendarAccountAt(url));
  await ask.save(await accountsWith(ask.backend, "calendarUrl", url, ask.mending));
  ask.good(found);
}
