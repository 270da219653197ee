/** A cell of a table, or a term or description of a list. */
export interface Cell {
  /** What it shows, without empty lines. */
  lines: string[];
  /** It is a header cell or a term, or all of it is bold. */
  stressed: boolean;
  /** All of it is a link, as in a menu. */
  link: boolean;
}

export type TableRow = Cell[];

const LONGEST_VALUE = 300;

const textOf = ({ lines }: Cell): string => lines.join(", ");
const filled = (row: TableRow): TableRow => row.filter(({ lines }) => lines.length > 0);
const hasDigit = (text: string): boolean => /\d/.test(text);
const wordsIn = (text: string): number => text.split(" ").length;

const couldLabel = (text: string): boolean =>
  text.length <= 60 && /\p{L}{2}/u.test(text) && !/: |[!?,]$/.test(text) && wordsIn(text) <= (/\.$/.test(text) ? 3 : 8);

const isLabel = ({ lines, link }: Cell): boolean => !link && lines.length <= 2 && couldLabel(lines.join(" "));
const isHeading = (cell: Cell): boolean => isLabel(cell) && (cell.stressed || !hasDigit(textOf(cell)));
const isValue = (cell: Cell): boolean => cell.lines.length <= 5 && textOf(cell).length <= LONGEST_VALUE;
const endsInColon = (cell: Cell): boolean => textOf(cell).endsWith(":");

const labelled = (label: string[], value: string): string => `${label.join(" ").replace(/ ?:$/, "")}: ${value}`;

/** A short label with an amount, date or number under it. */
function stacked([label = "", value = "", ...more]: string[]): string | undefined {
  const isFigure = hasDigit(value) && wordsIn(value) <= 6 && !/: |[!?]$|\p{L}{4}\.$/u.test(value);
  const fits = more.length === 0 && isFigure && couldLabel(label) && !hasDigit(label) && wordsIn(label) <= 5;
  return fits ? labelled([label], value) : undefined;
}

/** Labels that run down the side: one pair in a row, or several. */
function pairsIn(row: TableRow): string[] | undefined {
  const pairs: string[] = [];
  for (let index = 0; index < row.length; index += 2) {
    const [label, value] = [row[index], row[index + 1]];
    if (!label || !value || !isLabel(label) || !isValue(value) || endsInColon(value)) return undefined;
    const isPlain = endsInColon(label) || (label.stressed && !value.stressed) || hasDigit(textOf(value));
    if (row.length > 2 && !isPlain) return undefined;
    pairs.push(labelled(label.lines, textOf(value)));
  }
  return pairs;
}

/** The lines of a row that stands under no headings. Undefined where it is only layout. */
function rowAlone(cells: TableRow): string[] | undefined {
  const [first, ...rest] = cells;
  if (!first) return undefined;
  const stacks = cells.map(({ lines }) => stacked(lines));
  if (stacks.some(Boolean) && cells.every(({ lines }) => lines.length === 2 && couldLabel(lines[0] ?? "")))
    return cells.map(({ lines: [label = "", value = ""] }) => labelled([label], value));
  // A colon may have a cell of its own, and so may a currency's sign.
  const values = rest.filter((cell) => textOf(cell) !== ":");
  const pairs = pairsIn([first, ...values]);
  // An address may stand beside the pairs.
  const beside = !pairs && values[0] && endsInColon(values[0]) && pairsIn(values);
  if (beside) return [...first.lines, ...beside];
  if (pairs || values.length === 0 || !isLabel(first) || !values.every(isValue)) return pairs;
  const isOneValue = endsInColon(first) || first.stressed || values.some((cell) => hasDigit(textOf(cell)));
  return isOneValue ? [labelled(first.lines, values.map(textOf).join(" "))] : undefined;
}

/** The rows under `head` that it gives labels to: none, unless its labels run across. */
function rowsUnder(head: TableRow, below: (offset: number) => TableRow | undefined): TableRow[] {
  const headings = filled(head);
  if (headings.length < 2 || !headings.every(isHeading)) return [];
  if (headings.some(endsInColon) && !headings.every(endsInColon)) return [];
  const lined = (row: TableRow) =>
    row.length === head.length ? row : filled(row).length === headings.length && filled(row);
  const fits = (row?: TableRow): row is TableRow =>
    !!row && !!lined(row) && filled(row).length > 1 && row.every(isValue);
  const next = below(1);
  if (!fits(next)) return [];
  const [corner] = filled(next);
  const standsOut = headings.every(({ stressed }) => stressed) && !filled(next).every(({ stressed }) => stressed);
  const overFigures = filled(next).some((cell) => hasDigit(textOf(cell)));
  // Two columns are most often a label and its value, so it takes a sign to read them the other way.
  const across =
    headings.length > 2
      ? overFigures
      : !!corner && !corner.stressed === !filled(next)[1]?.stressed && hasDigit(textOf(corner));
  if (!standsOut && !across) return [];
  const rows: TableRow[] = [];
  for (let row: TableRow | undefined = next; fits(row); row = below(rows.length + 1)) {
    // Headings again begin a new block.
    const again = filled(row).every((cell) => isHeading(cell) && (standsOut ? cell.stressed : true));
    if (again && rows.length > 0) break;
    rows.push(row);
  }
  return rows;
}

function underHeadings(head: TableRow, row: TableRow): string[] {
  const [labels, values] = row.length === head.length ? [head, row] : [filled(head), filled(row)];
  return values.flatMap((value, column) => {
    const label = labels[column]?.lines ?? [];
    if (value.lines.length === 0) return [];
    return label.length > 0 ? labelled(label, textOf(value)) : textOf(value);
  });
}

/**
 * A table's rows as "label: value" lines, whether the labels run across or down. A row that is only layout gives
 * undefined, and so does one that was given as undefined because it is too large to be data.
 */
export function labelledRows(rows: (TableRow | undefined)[]): (string[] | undefined)[] {
  const read: (string[] | undefined)[] = [];
  while (read.length < rows.length) {
    const index = read.length;
    const row = rows[index] ?? [];
    const records = rowsUnder(row, (offset) => rows[index + offset]);
    const [cells, next] = [filled(row), filled(rows[index + 1] ?? [])];
    const alone = (some: TableRow) =>
      some.length === 1 && some[0]?.lines.length === 1 && !some[0].link ? some[0].lines : [];
    const pair = alone(cells).length + alone(next).length === 2 && stacked([...alone(cells), ...alone(next)]);
    if (records.length > 0) {
      read.push([]);
      for (const record of records) read.push([...underHeadings(row, record), ...(records.length > 1 ? [""] : [])]);
    } else if (pair) read.push([], [pair]);
    else read.push(rowAlone(cells));
  }
  return read;
}
