import { Option } from 'commander';
import { formatDuration } from '@/lib/client/format';
import { BYTE_ORDER_MARK } from '@/lib/model/common/csv';
import { formatInstant } from '@/lib/model/common/typed-time';
import { escaped, say, sayAll } from './terminal';

export type Format = 'json' | 'yaml' | 'wide' | 'name' | 'csv' | 'markdown';

export interface OutputFlags {
  output?: Format;
}

export function outputOption(...formats: Format[]): Option {
  return new Option('-o, --output <format>', 'how to print it').choices(['json', 'yaml', ...formats]);
}

export function isData(format: Format | undefined): format is 'json' | 'yaml' {
  return format === 'json' || format === 'yaml';
}

/** `inStream`: as one of many, so JSON takes one line and YAML starts a document. */
export async function printData(
  format: 'json' | 'yaml',
  value: object,
  inStream: boolean = false,
): Promise<void> {
  if (format === 'json') return sayAll(escaped(JSON.stringify(value, null, inStream ? 0 : 2)).split('\n'));
  const text = (await import('./yaml')).toYaml(value);
  say(...(inStream ? ['---'] : []), ...escaped(text).trimEnd().split('\n'));
}

/** With the terminal's own line ends, and without the mark that a download has for Excel. */
export function printCsv(text: string): void {
  say(...text.replace(BYTE_ORDER_MARK, '').split('\r\n').slice(0, -1));
}

/** Columns three spaces apart, as kubectl sets them. They only ever widen, so that later rows line up. */
export class Columns {
  private readonly widths: number[] = [];

  lines(rows: string[][]): string[] {
    for (const row of rows)
      row.forEach((cell, index) => (this.widths[index] = Math.max(this.widths[index] ?? 0, cell.length)));
    return rows.map((row) => row.map((cell, index) => cell.padEnd(this.widths[index] ?? 0)).join('   '));
  }
}

export function table(rows: string[][]): string[] {
  return new Columns().lines(rows);
}

/** Nothing, if there are no rows. */
export function headed(heading: string[], rows: string[][]): string[] {
  return rows.length > 0 ? table([heading, ...rows]) : [];
}

/** "Name:   value" for each field that has one. */
export function fields(values: Record<string, string | undefined | false>): string[] {
  return table(Object.entries(values).flatMap(([name, value]) => (value ? [[`${name}:`, value]] : [])));
}

/** Nothing, if there are no lines. */
export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];
}

export function age(time: string): string {
  return formatDuration(Date.now() - Date.parse(time));
}

/** "2027-01-05 18:00:00 +01:00 (in 2h)". */
export function moment(time: string): string {
  const ms = Date.parse(time);
  // Rounded up, so that two hours from a moment ago do not read as 1h 59m.
  const ahead = Math.ceil((ms - Date.now()) / 10_000) * 10_000;
  return `${formatInstant(ms)} (${ahead > 0 ? `in ${formatDuration(ahead)}` : `${age(time)} ago`})`;
}
