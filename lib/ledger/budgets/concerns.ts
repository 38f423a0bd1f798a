import type { RaisedConcern } from '@/lib/cluster/cluster';
import { formatFigure } from '@/lib/model/common/words';
import { paths } from '@/lib/paths';
import type { Evaluated } from './evaluate';
import type { Month } from './pace';

export interface Wording {
  month: Month;
  timeZone: string;
  currency: string | undefined;
}

/** The entry of Needs attention, if the budget calls for one. */
export function concernOf(
  { budget, owner, origins }: Evaluated,
  wording: Wording,
): RaisedConcern | undefined {
  const { status, queue, namespace, resource, amount, used, passesAt, cluster } = budget;
  if (status !== 'passed' && status !== 'atRisk') return undefined;
  const { month, timeZone, currency } = wording;
  const figure = (value: number): string =>
    formatFigure(resource ?? '', value < 100 ? Math.round(value * 100) / 100 : Math.round(value));
  const unit = resource ? `hours of ${resource}` : currency;
  const spent = `${queue ? 'It' : `The namespace ${namespace}`} has used ${figure(used ?? 0)} of this month's ${figure(amount)} ${unit}.`;
  const day =
    passesAt && new Date(passesAt).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', timeZone });
  return {
    code: day ? 'budgetAtRisk' : 'budgetPassed',
    title: day ? 'Budget at risk' : 'Over budget',
    message: `${spent} ${day ? `At this pace it passes that on ${day}.` : 'Its work is not held back.'}`,
    queue: queue ?? '',
    link: paths.usage({ queue, namespace, cluster, resource, from: month.name }),
    // An entry is shown by the rights in one cluster, which do not cover a sum over several.
    namespace: new Set(origins.map((origin) => origin.cluster)).size === 1 ? owner : undefined,
  };
}
