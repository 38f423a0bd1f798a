import { messageOf } from '@/lib/kube/errors';
import { median } from './figures';
import type { Target } from './targets';

/** What a figure was made from. `#` in a name stands for the value. */
export type Details = Record<string, number>;

interface Row {
  load: string;
  measure: string;
  target: Target;
  runs: { figure: number; from: Details }[];
}

const show = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
const showDetails = (from: Details): string =>
  Object.entries(from)
    .map(([name, value]) => name.replace('#', show(value)))
    .join(', ');
const tableRow = (...cells: string[]): string => `| ${cells.join(' | ')} |`;

function figureOf({ target, runs }: Row): number {
  const figures = runs.map(({ figure }) => figure);
  // A run without a figure is not outvoted: the maximum is then NaN, which meets no target.
  return target.worst || figures.some(Number.isNaN) ? Math.max(...figures) : median(figures);
}

function isMet(row: Row): boolean {
  const { atLeast = -Infinity, atMost = Infinity } = row.target;
  return atLeast <= figureOf(row) && figureOf(row) <= atMost;
}

function cellsOf(row: Row): string[] {
  const { load, measure, target, runs } = row;
  const names = Object.keys(runs[0]?.from ?? {});
  const from = names.map((name) => [name, median(runs.map((run) => run.from[name] ?? NaN))] as const);
  return [
    load,
    measure,
    `${show(figureOf(row))} ${target.unit}`,
    runs.map(({ figure }) => show(figure)).join('; '),
    target.atMost === undefined ? '' : show(target.atMost),
    showDetails(Object.fromEntries(from)),
    target.atMost === undefined ? '' : isMet(row) ? 'met' : '**missed**',
  ];
}

/** Gathers the runs of each figure. Each goes to stderr as it comes, so that a benchmark that is cut off loses none. */
export class Report {
  private readonly rows = new Map<string, Row>();
  private readonly failures: { load: string; part: string; message: string }[] = [];

  get missed(): string[] {
    const missed = this.judged
      .filter((row) => !isMet(row))
      .map(({ load, measure }) => `${measure} (${load})`);
    return [...missed, ...new Set(this.failures.map(({ load, part }) => `${part} failed (${load})`))];
  }

  add(load: string, measure: string, figure: number, target: Target, from: Details = {}): void {
    const key = `${load} ${measure} ${target.unit}`;
    const row = this.rows.get(key) ?? { load, measure, target, runs: [] };
    this.rows.set(key, row);
    row.runs.push({ figure, from });
    this.log(load, measure, `run ${row.runs.length}`, `${show(figure)} ${target.unit}`, showDetails(from));
  }

  /** A part that throws counts as missed, and gives undefined. */
  async attempt<T>(load: string, part: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.failures.push({ load, part, message: messageOf(error).replace(/[\s|]+/g, ' ') });
      this.log(load, part, 'failed');
      console.error(error);
      return undefined;
    }
  }

  /** A Markdown table, and a last line that sums it up. */
  toString(): string {
    const heads = ['Load', 'Measure', 'Figure', 'Runs', 'At most', 'From', ''];
    const { missed } = this;
    const met = this.judged.filter(isMet).length;
    return [
      tableRow(...heads),
      tableRow(...heads.map(() => '---')),
      ...[...this.rows.values()].map((row) => tableRow(...cellsOf(row))),
      ...this.failures.map(({ load, part, message }) =>
        tableRow(load, part, '', '', '', message, '**failed**'),
      ),
      '',
      `${met} of ${met + missed.length} targets met.${missed.length > 0 ? ` Missed: ${missed.join('; ')}.` : ''}`,
    ].join('\n');
  }

  private get judged(): Row[] {
    return [...this.rows.values()].filter(({ target }) => target.atMost !== undefined);
  }

  private log(...cells: string[]): void {
    console.error(tableRow(`${Math.round(process.uptime())} s`, ...cells));
  }
}
