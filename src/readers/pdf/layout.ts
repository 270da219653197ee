import { labelledRows } from "../tables.ts";

/** A run of text where a page draws it. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

const isLevel = (a: Piece, b: Piece): boolean => Math.abs(a.y - b.y) <= Math.min(a.height, b.height) / 2;

/** Joins the pieces that run on, so that what is left apart is a line or a cell. */
function cellsOf(pieces: Piece[]): Piece[] {
  const cells: Piece[] = [];
  for (const piece of pieces) {
    const last = cells.at(-1);
    const gap = last ? (piece.x - last.x - last.width) / piece.height : 0;
    if (!last || !isLevel(last, piece) || !(Math.abs(gap) < 1.2)) cells.push({ ...piece });
    else
      Object.assign(last, {
        text: last.text + (gap > 0.1 ? " " : "") + piece.text,
        width: piece.x + piece.width - last.x,
      });
  }
  return cells.map((cell) => ({ ...cell, text: cell.text.replace(/\s+/g, " ").trim() }));
}

/**
 * A page's text, in the order in which it is drawn, which keeps columns of prose whole. A label and its value are
 * often drawn far apart, so those are found by where they stand.
 */
export function pageText(pieces: Piece[]): string {
  const cells = cellsOf(pieces);
  const rows: Piece[][] = [];
  for (const cell of cells.toSorted((a, b) => b.y - a.y)) {
    const row = rows.at(-1);
    if (row?.[0] && isLevel(row[0], cell)) row.push(cell);
    else rows.push([cell]);
  }
  for (const row of rows) row.sort((a, b) => a.x - b.x);
  const asCells = (row: Piece[]) => row.map(({ text }) => ({ lines: [text], stressed: false, link: false }));
  const read = labelledRows(rows.map((row) => (row.length > 1 ? asCells(row) : undefined)));
  const shown = new Map<Piece, string[]>();
  for (const [index, row] of rows.entries()) {
    const lines = read[index];
    if (lines) for (const [column, cell] of row.entries()) shown.set(cell, column === 0 ? lines : []);
  }
  return cells.flatMap((cell) => shown.get(cell) ?? cell.text).join("\n");
}
