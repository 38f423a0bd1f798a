// A table that a person typed, or saved from a spreadsheet.

import Papa from 'papaparse';
import { unescapeCell } from '@/lib/model/common/csv';
import { SetupError } from '@/lib/model/common/setup-error';
import { formatNumber, listed, oneLine } from '@/lib/model/common/words';
import { type InputFile, textOf } from './file';

export interface SheetForm<Column extends string> {
  /** Each column's headings, as lower-case letters. */
  columns: Partial<Record<Column, RegExp>>;
  /** The column that any other heading stands for, where the form cannot list them all. */
  further?: (heading: string) => Column | undefined;
  /** The heading row has one column of each of these groups. */
  required: Column[][];
  /** Columns of free text, which keep their symbols and may begin with `#`. */
  texts?: Column[];
  /** A valid heading row. */
  example: string;
  maxRows: number;
  /** How messages count: as a spreadsheet does, or as an editor. They differ after a cell with a line break. */
  counts: 'row' | 'line';
}

export interface Sheet<Column extends string> {
  separator: string;
  /** Of the columns that it has. */
  headings: Map<Column, string>;
  rows: Row<Column>[];
  warnings: string[];
}

interface Layout<Column extends string> {
  name: string;
  counts: string;
  columns: (Column | undefined)[];
}

const SEPARATORS = [',', ';', '\t', '|'];
const SHOWN_LENGTH = 80;
const ROWS_ABOVE_HEADINGS = 100;
// A heading that begins like a missing column's is taken for a slip, since ignoring it would change the figures.
const ALIKE_LETTERS = 3;

const quoted = (text: string): string => `"${oneLine(text).slice(0, SHOWN_LENGTH)}"`;
const lettersOf = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');
const plainCell = (cell: string): string => cell.normalize('NFKC').trim();

export class Row<Column extends string> {
  constructor(
    private readonly layout: Layout<string>,
    readonly number: number,
    /** Trimmed, and empty where the column is missing. */
    readonly cells: Record<Column, string>,
    private readonly line: string[],
  ) {}

  /** The cell after the column's, whatever its heading. */
  after(column: Column): string {
    return this.line[this.layout.columns.indexOf(column) + 1] ?? '';
  }

  refuse(column: Column, what: string, nextStep: string): never {
    const cell = this.cells[column];
    const fault = cell ? `${quoted(cell)} ${what}` : 'is empty';
    throw new SetupError(
      `${this.layout.name}, ${this.layout.counts} ${this.number}: ${column} ${fault}.`,
      nextStep,
    );
  }
}

function listedColumn<Column extends string>(heading: string, form: SheetForm<Column>): Column | undefined {
  const letters = lettersOf(heading);
  return (Object.keys(form.columns) as Column[]).find((name) => form.columns[name]?.test(letters));
}

/** The separator is the one that makes a heading row, which a title above it would keep a guess from finding. */
function findHeadings<Column extends string>(name: string, text: string, form: SheetForm<Column>) {
  let nearest = form.required;
  for (const separator of SEPARATORS) {
    const options = { delimiter: separator, newline: '\n', fastMode: false } as const;
    const { data } = Papa.parse<string[]>(text, { ...options, preview: ROWS_ABOVE_HEADINGS + 1 });
    for (const [top, cells] of data.entries()) {
      const headings = cells.map(plainCell);
      const columns = headings.map((heading) => heading && listedColumn(heading, form));
      const missing = form.required.filter((group) => !group.some((column) => columns.includes(column)));
      if (missing.length === 0) return { options, headings, top };
      if (missing.length < nearest.length) nearest = missing;
    }
  }
  const inWords = (groups: Column[][]): string =>
    listed(
      groups.map((group) => group.join(' or ')),
      groups.length,
    );
  const lacking = nearest === form.required ? '' : `: it lacks ${inWords(nearest)}`;
  throw new SetupError(
    `${name} ${text.trim() ? `has no row of headings with ${inWords(form.required)}${lacking}` : 'is empty'}.`,
    `Begin it with: ${form.example}`,
  );
}

/** Gives the headings that are not read. */
function checkHeadings<Column extends string>(
  { name, columns }: Layout<Column>,
  headings: string[],
  form: SheetForm<Column>,
): string[] {
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw new SetupError(`${name} has two columns for ${twice}.`, 'Remove or rename one.');
  const others = headings.filter((heading, index) => heading && !columns[index]);
  const absent = (Object.keys(form.columns) as Column[]).filter((column) => !columns.includes(column));
  for (const heading of others) {
    const meant = absent.find((column) => lettersOf(heading).startsWith(column.slice(0, ALIKE_LETTERS)));
    if (meant)
      throw new SetupError(`${name} has the unknown column ${quoted(heading)}.`, `Did you mean ${meant}?`);
  }
  return others;
}

export function readSheet<Column extends string>(file: InputFile, form: SheetForm<Column>): Sheet<Column> {
  const { name } = file;
  const { text, guessed } = textOf(file, 'CSV');
  const { options, headings, top } = findHeadings(name, text, form);
  const separator = options.delimiter;
  const columns = headings.map((one) => (one ? (listedColumn(one, form) ?? form.further?.(one)) : undefined));
  const layout = { name, counts: form.counts, columns };
  const unread = checkHeadings(layout, headings, form);
  const blank = Object.fromEntries(Object.keys(form.columns).map((column) => [column, '']));
  const isText = columns.map((column) => column && form.texts?.includes(column));
  const rows: Row<Column>[] = [];
  const fault = (number: number, cause: string, nextStep: string): SetupError =>
    new SetupError(`${name}, ${form.counts} ${number}: ${cause}.`, nextStep);
  const quoteIt = `Put quotation marks around a cell that holds ${JSON.stringify(separator)}.`;
  let overlong: number | undefined;
  let hasFitting = false;

  const add = (typed: string[], number: number): void => {
    const line = typed.map(plainCell);
    const first = line.findIndex(Boolean);
    if (first < 0 || line.every((cell, at) => cell === (headings[at] ?? ''))) return;
    const cells = { ...blank } as Record<Column, string>;
    for (const [at, column] of columns.entries())
      if (column)
        cells[column] = isText[at] ? unescapeCell(typed[at]?.normalize().trim() ?? '') : (line[at] ?? '');
    const isWhole = (): boolean => form.required.every((group) => group.some((column) => cells[column]));
    if (line[first]?.startsWith('#') && !(isText[first] && isWhole())) return;
    const stray = line.slice(headings.length).find(Boolean);
    if (stray) throw fault(number, `${quoted(stray)} is beyond the last heading`, quoteIt);
    // A decimal comma without quotation marks shifts the cells after it, and only an empty one may fall off the end.
    if (line.length <= headings.length) hasFitting = true;
    else if (separator === ',' && /\d,\d/.test(line.join())) overlong ??= number;
    const row = new Row(layout, number, cells, line);
    for (const column of columns)
      if (column && cells[column].includes('\uFFFD'))
        row.refuse(column, 'is not UTF-8', 'Save it as CSV in UTF-8.');
    if (rows.push(row) > form.maxRows)
      throw new SetupError(`${name} has more than ${formatNumber(form.maxRows)} rows.`, 'Leave some out.');
  };

  let [index, breaks] = [0, 0];
  Papa.parse<string[]>(text, {
    ...options,
    step({ data, errors }) {
      const number = ++index + breaks;
      if (errors.length > 0 && index > top)
        throw fault(
          number,
          'a quotation mark is not closed, or has text after it',
          'Put quotation marks around a whole cell.',
        );
      if (index > top + 1) add(data, number);
      if (form.counts === 'line')
        for (const cell of data) if (cell.includes('\n')) breaks += cell.split('\n').length - 1;
    },
  });
  if (overlong && hasFitting) throw fault(overlong, 'it has more cells than there are headings', quoteIt);
  const warnings = unread.map((heading) => `${name}: the column ${quoted(heading)} is not read`);
  if (guessed) warnings.push(`${name} is not UTF-8, and is read as Windows-1252`);
  const found = columns.flatMap((column, at): [Column, string][] =>
    column ? [[column, headings[at] ?? '']] : [],
  );
  return { separator, headings: new Map(found), rows, warnings };
}
