const HEADER = /^([!-9;-~]{1,78})[ \t]?:/;
const WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)";
const ENVELOPE = new RegExp(
  `^From (?:\\S*(?: at \\S+)? +)?${WEEKDAY},? +(?:\\w{3} +\\d\\d?|\\d\\d? \\w{3} \\d{4}) \\d\\d?:\\d\\d[\\w :+()-]*$`,
);
const LOOSE_ENVELOPE = /^From (?:\S*|\S*@\S*\s.*|(?:-|MAILER-DAEMON) .*|.*\d:\d\d:\d\d.*\d{4})$/;

/** The most of a line that telling an envelope needs. */
export const ENVELOPE_BYTES = 400;

/** Whether text opens with an mbox's "From " line. Many writers leave a body's "From here on…" unescaped. */
export function looksLikeMbox(text: string): boolean {
  const [line = "", next = ""] = text.slice(0, ENVELOPE_BYTES).split(/\r?\n/, 2);
  return ENVELOPE.test(line) || (LOOSE_ENVELOPE.test(line.trimEnd().padEnd(5)) && HEADER.test(next));
}

const MAIL_HEADERS = new Set(
  "from to cc date subject message-id received return-path delivered-to mime-version content-type".split(" "),
);

/** Apple Mail's .emlx opens with a line that counts the mail's bytes. */
export const EMLX_COUNT = /^(\d{1,10}) *\r?\n/;

export function looksLikeMail(text: string): boolean {
  const lines = (text.replace(EMLX_COUNT, "").split(/\r?\n\r?\n|\r\r/, 1)[0] ?? "").split(/\r\n?|\n/);
  const names = lines.map((line) => HEADER.exec(line)?.[1]?.toLowerCase() ?? "");
  const opensRight = names[0] !== "" || /^>?From /.test(text);
  return opensRight && new Set(names.filter((name) => MAIL_HEADERS.has(name))).size >= 2;
}
