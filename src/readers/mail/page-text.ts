import { type Cell, labelledRows, type TableRow } from "../tables.ts";
import { squeezed } from "./blanks.ts";

const INVISIBLE = /[\u00AD\u200B\u2060\uFEFF]|\u034F|(?<![\p{L}\p{M}])\u200C/gu;
/** A row of more lines than this, empty ones too, is layout. That also keeps nested tables linear. */
const MOST_LINES_IN_A_ROW = 80;

/** Where a cell's lines stand among the page's. */
type Placed = Omit<Cell, "lines"> & { from: number; to: number };

interface Table {
  rows: Placed[][];
  open?: Placed;
}

const names = (list: string) => new Set(list.split(" "));
const PARAGRAPHS = names("p h1 h2 h3 h4 h5 h6 blockquote pre hr ul ol table dl td th dt dd");
const BLOCKS = names("div tr li section article header footer center address form caption");
const CELLS = names("td th dt dd");

/** The text of a page, built as its tags and words go by. A table's lines are rewritten in place when it ends. */
export class PageText {
  /** Whether any table or list gave a "label: value" line. */
  hasLabels = false;
  #lines: (string | undefined)[] = [];
  #line = "";
  #tables: Table[] = [];

  endLine(evenIfEmpty: boolean): void {
    const words = this.#line && squeezed(this.#line.replace(INVISIBLE, ""));
    if (words || (evenIfEmpty && this.#lines.at(-1) !== "")) this.#lines.push(words);
    this.#line = "";
  }

  add(words: string, { quoted, bold, link }: { quoted: boolean; bold: boolean; link: boolean }): void {
    const shows = words.trim() !== "";
    if (this.#line || shows) this.#line += quoted && !this.#line ? `> ${words}` : words;
    if (!shows) return;
    // A cell's words are often wrapped in a table of their own.
    for (const { open } of this.#tables.slice(-3)) {
      if (!open) continue;
      open.stressed &&= bold;
      open.link &&= link;
    }
  }

  #edgeOf(tag: string): void {
    if (BLOCKS.has(tag) || PARAGRAPHS.has(tag)) this.endLine(false);
    if (PARAGRAPHS.has(tag)) this.endLine(true);
  }

  open(tag: string, quoted: boolean): void {
    if (tag === "br") this.endLine(true);
    this.#edgeOf(tag);
    if (tag === "table" || tag === "dl") this.#tables.push({ rows: [] });
    const table = this.#tables.at(-1);
    if (!table || quoted) return;
    if (tag === "tr" || tag === "dt") table.rows.push([]);
    if (!CELLS.has(tag)) return;
    table.open = { from: this.#lines.length, to: this.#lines.length, stressed: true, link: true };
    table.rows.at(-1)?.push(table.open);
  }

  close(tag: string): void {
    this.#edgeOf(tag);
    const table = this.#tables.at(-1);
    if (table?.open && CELLS.has(tag)) {
      table.open.to = this.#lines.length;
      table.open = undefined;
    }
    if (tag === "table" || tag === "dl") this.#label(this.#tables.pop()?.rows ?? []);
  }

  #label(all: Placed[][]): void {
    const spanOf = (row: Placed[]) => [row[0]?.from ?? 0, row.at(-1)?.to ?? 0] as const;
    const placed = all.filter((row) => spanOf(row)[1] > spanOf(row)[0]);
    const rows = placed.map((row): TableRow | undefined => {
      const [from, to] = spanOf(row);
      if (to - from > MOST_LINES_IN_A_ROW) return undefined;
      const linesOf = (cell: Placed) => this.#lines.slice(cell.from, cell.to).flatMap((line) => line || []);
      return row.map((cell) => ({ stressed: cell.stressed, link: cell.link, lines: linesOf(cell) }));
    });
    const read = labelledRows(rows);
    for (const [index, row] of placed.entries()) {
      const lines = read[index] ?? joined(rows[index]);
      if (!lines) continue;
      this.hasLabels ||= read[index] !== undefined;
      const [from, to] = spanOf(row);
      const gap = read[index] && read[index + 1] ? [] : [""];
      this.#lines.fill(undefined, from, to);
      if (lines.length > 0) this.#lines[from] = [...lines, ...gap].join("\n");
    }
  }

  toString(): string {
    this.endLine(false);
    // A page that was cut leaves its tables open.
    while (this.#tables.length > 0) this.close("table");
    const text = this.#lines.filter((line) => line !== undefined).join("\n");
    return text.replace(/\n{3,}/g, "\n\n").trim();
  }
}

/** Short cells side by side, such as a bullet and its words, read as one line. */
function joined(row: TableRow = []): string[] | undefined {
  const lines = row.flatMap((cell) => cell.lines);
  const isOneLine = row.every((cell) => cell.lines.length < 2) && lines.every((line) => !line.includes("\n"));
  return isOneLine && lines.length > 1 && lines.slice(0, -1).every((line) => line.length <= 40)
    ? [lines.join(" ")]
    : undefined;
}
