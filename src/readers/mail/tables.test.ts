import { expect, test } from "vitest";
import { mail, readFile } from "../../../test/files.ts";

const textOf = async (html: string) => (await readFile(mail({ "Content-Type": "text/html" }, html))).events[0].text;
const cell = (words: string) => (words.startsWith("!") ? `<th>${words.slice(1)}</th>` : `<td>${words}</td>`);
const table = (...rows: string[]) =>
  `<table>${rows.map((row) => `<tr>${row.split("|").map(cell).join("\n")}</tr>`).join("\n")}</table>`;

const BILL = "Amount due: $52.10\nDue date: 4 May 2026";

test.each([
  ["down", table("Amount due|<b>$52.10</b>", "Due date:|4 May 2026")],
  ["down, with spacers", table("Amount due|&nbsp;|$52.10", "||", "Due date|:|4 May 2026")],
  ["across", table("!Amount due|!Due date", "$52.10|4 May 2026")],
  ["across, with no header cells", table("Amount due||Due date", "<b>$52.10</b>||<b>4 May 2026</b>")],
  ["two pairs in a row", table("Amount due|$52.10|Due date|4 May 2026")],
  ["over each value in its cell", table("Amount due<br>$52.10|<p>Due date</p><p>4 May 2026</p>")],
  ["in one column", table("Amount due", "$52.10", "Due date", "4 May 2026")],
  ["in cells that are tables", table(`${table("Amount due")}|${table("$52.10")}`, "Due date|4 May 2026")],
  ["with no end tags", "<table><tr><td>Amount due<td>$52.10<tr><td>Due date<td>4 May 2026</table>"],
  ["as a list", "<dl><dt>Amount due</dt><dd>$52.10</dd><div><dt>Due date</dt><dd>4 May 2026</dd></div></dl>"],
])("labels %s", async (_, html) => expect(await textOf(html)).toBe(BILL));

test.each([
  [table("Name|Ann Lee", "Plan|Basic"), "Name: Ann Lee\nPlan: Basic"],
  [table("!Von|!Nach", "Ulm|Bonn"), "Von: Ulm\nNach: Bonn"],
  [table("|!Was|!Now", "Leaves|13:40|08:15"), "Leaves\nWas: 13:40\nNow: 08:15"],
  [
    table("Item|Count|Price", "Mug|2|$8", "Bowl|1|$5", "Total|$21"),
    "Item: Mug\nCount: 2\nPrice: $8\n\nItem: Bowl\nCount: 1\nPrice: $5\n\nTotal: $21",
  ],
  [table("•|Bring an apron."), "• Bring an apron."],
  [table('<a href="x">Shop</a>|<a href="y">Help</a>'), "Shop Help"],
  [
    table(`<p>Hello Dana,</p>${table("Amount due|$52.10", "Due date|4 May 2026")}`, "Thank you for your custom."),
    `Hello Dana,\n\n${BILL}\n\nThank you for your custom.`,
  ],
  [
    table("The kiln is mended, and classes begin again next week.|The shop is shut on Monday."),
    "The kiln is mended, and classes begin again next week.\n\nThe shop is shut on Monday.",
  ],
])("the table %#", async (html, text) => expect(await textOf(html)).toBe(text));

test.each([
  [
    "Diese Nachricht lässt sich hier nicht anzeigen.",
    "<p>Bitte zahlen Sie bis Montag.</p>",
    "Bitte zahlen Sie bis Montag.",
  ],
  ["Amount due Due date\n$52.10 4 May 2026", table("!Amount due|!Due date", "$52.10|4 May 2026"), BILL],
  ["I wrote the *HTML* page.", "<p>I wrote the <b>HTML</b> page.</p>", "I wrote the *HTML* page."],
])("beside the plain part %j, the fuller one is read", async (plain, html, text) => {
  const body = `--b\nContent-Type: text/plain; charset=utf-8\n\n${plain}\n--b\nContent-Type: text/html\n\n${html}\n--b--`;
  const { events } = await readFile(mail({ "Content-Type": "multipart/alternative; boundary=b" }, body));
  expect(events[0].text).toBe(text);
});
