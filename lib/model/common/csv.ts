export type CsvCell = string | number | boolean | null | undefined;

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** Without it, Excel reads UTF-8 as the local code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

// A spreadsheet runs a cell that begins with one of these, in either width, also after blanks.
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/u;
// Line breaks and tabs may stay. The rest could drive the terminal that shows the file.
const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r]/gu;
// Spreadsheets in some locales split on semicolons or tabs.
const NEEDS_QUOTES = /[",;\t\n\r]/;

function csvCell(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const plain = cell.replace(CONTROL_CHARACTER, ' ');
  const inert = FORMULA_START.test(plain) ? `'${plain}` : plain;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Takes back the apostrophe with which `csvLine` keeps text from being run. */
export function unescapeCell(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** One line of RFC 4180, with its end. Text stays text in a spreadsheet, and numbers stay numbers. */
export function csvLine(cells: readonly CsvCell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}
