import { firstDayOf, readDays } from '../database/days';
import type { Pieces } from '../database/pieces';
import { type QuotaHistory, readQuotas } from '../database/quotas';
import { DAY } from '../entries';
import type { SelectedSource, Selection } from './selection';

export interface Span {
  from: number;
  to: number;
}

export interface Scan {
  /** The part of the period for which there can be anything. It includes the present second. */
  span: Span;
  quotas: Map<SelectedSource, QuotaHistory>;
  /** Calls `visit` with each source's pieces for each UTC day in the span. `start` is that day's first second. */
  run(visit: (source: SelectedSource, pieces: Pieces, start: number) => void): Promise<void>;
}

export async function prepareScan(selection: Selection, resource: string, { from, to }: Span): Promise<Scan> {
  const { db, sources, keptSince, now } = selection;
  const quotas = new Map<SelectedSource, QuotaHistory>();
  const firstDays = new Map<SelectedSource, number>();
  let earliest = now;
  for (const source of sources) {
    const first = (await firstDayOf(db, source.id, keptSince)) ?? Infinity;
    firstDays.set(source, first);
    quotas.set(source, await readQuotas(db, source.id));
    earliest = Math.min(earliest, first * DAY, source.watches[0]?.since ?? now);
  }
  const span = { from: Math.max(from, keptSince, earliest), to: Math.min(to, now + 1) };
  return {
    span,
    quotas,
    async run(visit) {
      for (const [source, history] of quotas) {
        if (source.accounts.size === 0) continue;
        const building = { db, source: source.id, quotas: history, asOf: source.asOf, resource };
        const first = Math.max(Math.floor(span.from / DAY), firstDays.get(source) ?? Infinity);
        for await (const [day, pieces] of readDays(building, first, Math.floor((span.to - 1) / DAY)))
          visit(source, pieces, day * DAY);
      }
    },
  };
}
