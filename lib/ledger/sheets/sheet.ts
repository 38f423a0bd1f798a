// A small table that a person typed, or saved from a spreadsheet.

import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import Papa from 'papaparse';
import { LIMITS } from '@/lib/model/common/limits';
import { SetupError } from '@/lib/model/common/setup-error';
import { formatNumber, listed, oneLine } from '@/lib/model/common/words';

export interface SheetForm<Column extends string> {
  /** Each column's headings, as lower-case letters. */
  columns: Record<Column, RegExp>;
  /** The heading row has one column of each of these groups. */
  required: Column[][];
  /** A valid heading row. */
  example: string;
}

export interface Row<Column extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Trimmed, and empty where the column is missing. */
  cells: Record<Column, string>;
  /** The cell after the column's, whatever its heading. */
  after(column: Column): string;
  /** Throws. */
  refuse(column: Column, what: string, nextStep: string): never;
}

export interface Sheet<Column extends string> {
  separator: string;
  rows: Row<Column>[];
  warnings: string[];
}

export interface SheetFile {
  /** How messages name it. */
  name: string;
  bytes: Uint8Array;
}

const SEPARATORS = [',', ';', '\t', '|'];
const SHOWN_LENGTH = 80;
// A heading that begins like a missing column's is taken for a slip, since ignoring it would change the figures.
const ALIKE_LETTERS = 3;
const SAVE_AS_CSV = 'Save it as CSV in UTF-8.';

const quoted = (text: string): string => `"${oneLine(text).slice(0, SHOWN_LENGTH)}"`;
const lettersOf = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');

export function readSheetFile(flag: string, file: string): SheetFile {
  const name = `${flag} ${file}`;
  const refuse = (what: string): SetupError => new SetupError(`${name} ${what}.`, 'Name a CSV file.');
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refuse('is not a file');
    if (stats.size > LIMITS.sheetBytes) throw refuse(`is larger than ${LIMITS.sheetBytes / 1024} KiB`);
    return { name, bytes: readFileSync(file) };
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw refuse(code === 'ENOENT' ? 'does not exist' : `cannot be read: ${message}`);
  }
}

function columnsOf<Column extends string>(cells: string[], form: SheetForm<Column>): (Column | undefined)[] {
  const names = Object.keys(form.columns) as Column[];
  return cells.map((cell) => names.find((name) => form.columns[name].test(lettersOf(cell))));
}

/** The separator is the one that makes a heading row, which a title above it would keep a guess from finding. */
function findTable<Column extends string>({ name, bytes }: SheetFile, form: SheetForm<Column>) {
  const text = legacyHookDecode(bytes).replace(/\r+\n?/g, '\n');
  if (text.includes('\0')) throw new SetupError(`${name} is not text that Sluice can read.`, SAVE_AS_CSV);
  for (const separator of SEPARATORS) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
    const lines = data.map((cells) => cells.map((cell) => cell.normalize('NFKC').trim()));
    const top = lines.findIndex((cells) => {
      const columns = columnsOf(cells, form);
      return form.required.every((group) => group.some((column) => columns.includes(column)));
    });
    if (top < 0) continue;
    const broken = errors.find(({ row = 0 }) => row >= top);
    if (!broken) return { separator, lines, top };
    throw new SetupError(
      `${name}, row ${(broken.row ?? 0) + 1}: a quotation mark is not closed, or has text after it.`,
      'Put quotation marks around a whole cell.',
    );
  }
  const needed = listed(form.required.map((group) => group.join(' or ')));
  throw new SetupError(
    `${name} ${text.trim() ? `has no row of headings with ${needed}` : 'is empty'}.`,
    `Begin it with: ${form.example}`,
  );
}

/** Gives the headings that are not read. */
function checkHeadings<Column extends string>(
  name: string,
  headings: string[],
  form: SheetForm<Column>,
): string[] {
  const columns = columnsOf(headings, form);
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw new SetupError(`${name} has two columns for ${twice}.`, 'Remove or rename one.');
  const others = headings.filter((heading, index) => heading && !columns[index]);
  for (const heading of others) {
    const meant = (Object.keys(form.columns) as Column[]).find(
      (column) => !columns.includes(column) && lettersOf(heading).startsWith(column.slice(0, ALIKE_LETTERS)),
    );
    if (meant)
      throw new SetupError(`${name} has the unknown column ${quoted(heading)}.`, `Did you mean ${meant}?`);
  }
  return others;
}

export function readSheet<Column extends string>(file: SheetFile, form: SheetForm<Column>): Sheet<Column> {
  const { separator, lines, top } = findTable(file, form);
  const headings = lines[top] ?? [];
  const columns = columnsOf(headings, form);
  const unread = checkHeadings(file.name, headings, form);
  const rows = lines.flatMap((line, index): Row<Column>[] => {
    const first = line.find(Boolean);
    if (index <= top || !first || first.startsWith('#') || line.join() === headings.join()) return [];
    const where = `${file.name}, row ${index + 1}`;
    const stray = line.find((cell, at) => cell && at >= headings.length);
    if (stray)
      throw new SetupError(
        `${where}: ${quoted(stray)} is beyond the last heading.`,
        `Put quotation marks around a cell that holds ${JSON.stringify(separator)}.`,
      );
    const cells = Object.fromEntries(
      (Object.keys(form.columns) as Column[]).map((column) => [column, line[columns.indexOf(column)] ?? '']),
    ) as Record<Column, string>;
    const refuse = (column: Column, what: string, nextStep: string): never => {
      const cell = cells[column];
      throw new SetupError(`${where}: ${column} ${cell ? `${quoted(cell)} ${what}` : 'is empty'}.`, nextStep);
    };
    for (const column of columns)
      if (column && cells[column].includes('\uFFFD')) refuse(column, 'is not UTF-8', SAVE_AS_CSV);
    return [{ number: index + 1, cells, refuse, after: (column) => line[columns.indexOf(column) + 1] ?? '' }];
  });
  if (rows.length > LIMITS.sheetRows)
    throw new SetupError(
      `${file.name} has ${formatNumber(rows.length)} rows.`,
      `The most is ${formatNumber(LIMITS.sheetRows)}.`,
    );
  const warnings = unread.map((heading) => `${file.name}: the column ${quoted(heading)} is not read`);
  return { separator, rows, warnings };
}
