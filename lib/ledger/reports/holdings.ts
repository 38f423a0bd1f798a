// What many budgets have used, from one pass over each resource.

import type { Gap } from '@/lib/model/ledger/ledger';
import { HELD } from '../database/pieces';
import { DAY, toSeconds } from '../entries';
import type { AccountFilter, Scope } from '../requests';
import { prepareScan, type Span } from './scan';
import { gapsIn, matches, type SelectedSource, type Selection } from './selection';
import { HOUR } from './sums';

export interface HoldingsRequest extends Scope, Span {
  resources: string[];
  filters: AccountFilter[];
}

export interface Holding {
  cluster: string;
  scheduler: string;
  resource: string;
  flavor: string;
  hours: number;
  /** The part that was recovered from gaps. Other work there is missing, so it tells nothing of a pace. */
  hoursInGaps: number;
}

export interface Holdings {
  /** For each of the filters. */
  holdings: Holding[][];
  gaps: Gap[];
}

/** By account: the amount held times seconds, in all and within the gaps. */
type Held = Map<number, [all: number, inGaps: number]>;

async function heldOf(
  selection: Selection,
  resource: string,
  period: Span,
  gaps: Span[],
): Promise<Map<SelectedSource, Held>> {
  const { span, run } = await prepareScan(selection, resource, period);
  const bySource = new Map(selection.sources.map((source): [SelectedSource, Held] => [source, new Map()]));
  await run((source, pieces, start) => {
    const held = bySource.get(source) as Held;
    const today = gaps.filter(({ from, to }) => to > start && from < start + DAY);
    for (let index = 0; index < pieces.kind.length; index++) {
      const since = Math.max(start + (pieces.since[index] as number), span.from);
      const until = Math.min(start + (pieces.until[index] as number), span.to);
      if (pieces.kind[index] !== HELD || until <= since) continue;
      const account = pieces.account[index] as number;
      const amount = pieces.amount[index] as number;
      let sums = held.get(account);
      if (!sums) held.set(account, (sums = [0, 0]));
      sums[0] += amount * (until - since);
      for (const { from, to } of today)
        sums[1] += amount * Math.max(0, Math.min(until, to) - Math.max(since, from));
    }
  });
  return bySource;
}

export async function reportHoldings(selection: Selection, request: HoldingsRequest): Promise<Holdings> {
  const gaps = gapsIn(selection, request.from, request.to);
  const spans = gaps.map(({ from, to }) => ({
    from: toSeconds(from),
    to: toSeconds(to),
  }));
  const holdings = request.filters.map((): Holding[] => []);
  for (const resource of request.resources) {
    for (const [{ name: cluster, scheduler, accounts }, held] of await heldOf(
      selection,
      resource,
      request,
      spans,
    )) {
      for (const [index, filter] of request.filters.entries()) {
        const byFlavor = new Map<string, Holding>();
        for (const [id, [all, inGaps]] of held) {
          const account = accounts.get(id);
          if (!account || !matches(account, filter)) continue;
          const { flavor } = account;
          const one = byFlavor.get(flavor) ?? {
            cluster,
            scheduler,
            resource,
            flavor,
            hours: 0,
            hoursInGaps: 0,
          };
          one.hours += all / HOUR;
          one.hoursInGaps += inGaps / HOUR;
          byFlavor.set(flavor, one);
        }
        holdings[index]?.push(...byFlavor.values());
      }
    }
  }
  return { holdings, gaps };
}
