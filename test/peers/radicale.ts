import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../stand-ins.ts";
import { freePort, installed, running } from "./peer.ts";

const { program, missing } = installed("radicale");
export const noRadicale = missing;

export const calendarOf = (...entries) =>
  [
    "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//example//EN",
    ...entries.map(
      ({ id, title, start, end, more = "" }) =>
        `BEGIN:VEVENT\nUID:${id}\nDTSTAMP:20260301T000000Z\nSUMMARY:${title}\nDTSTART:${start}\nDTEND:${end}\n${more}END:VEVENT`,
    ),
    "END:VCALENDAR\n",
  ].join("\n");

/** A real Radicale on loopback, with Dana's calendars "home" and "work". It keeps both over a restart. */
export async function realRadicale() {
  const folder = scratchFolder();
  const port = await freePort();
  writeFileSync(join(folder, "users"), "dana:k4lendar@pass\n");
  const settings = `[server]\nhosts = 127.0.0.1:${port}\n[storage]\nfilesystem_folder = ${folder}/data
[auth]\ntype = htpasswd\nhtpasswd_filename = ${folder}/users\nhtpasswd_encryption = plain\ndelay = 0\n`;
  writeFileSync(join(folder, "config"), settings);
  const server = await running(program, ["--config", join(folder, "config")], port);

  async function call(method, path, body) {
    const headers = { authorization: `Basic ${btoa("dana:k4lendar@pass")}` };
    const answer = await fetch(`http://127.0.0.1:${port}/dana/${path}`, { method, headers, body });
    if (!answer.ok) throw new Error(`Radicale answered ${method} with ${answer.status}.`);
  }
  for (const name of ["home", "work"]) await call("MKCALENDAR", `${name}/`);

  return {
    ...server,
    /** For INSULA_CALENDAR_URL. */
    url: `http://dana:k4lendar@pass@127.0.0.1:${port}`,
    put: (entry, calendar = "home") => call("PUT", `${calendar}/${entry.id}.ics`, calendarOf(entry)),
    remove: (id, calendar = "home") => call("DELETE", `${calendar}/${id}.ics`),
  };
}
