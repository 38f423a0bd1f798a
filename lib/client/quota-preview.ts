// A preview of a change of quota in words, for the console and the command alike.

import { amountOf, formatFigure, listed } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer, WaitEstimate } from '@/lib/model/quota/change';
import type { TimedChange } from '@/lib/model/quota/terms';
import { placeInWords, valueInWords } from '@/lib/model/quota/vocabulary';
import { formatDuration } from './format';

export function preemptorsInWords({ preemptors }: QuotaAnswer): string[] {
  return preemptors.map(
    ({ queue, by }) =>
      `Work in ${queueLabel(queue)} can be preempted by work in ${listed(by.map(queueLabel), 5)}.`,
  );
}

export function borrowersInWords({ borrowers }: QuotaAnswer): string[] {
  return borrowers.map(
    ({ queue, flavor, resource, borrowed, loses }) =>
      `${queueLabel(queue)} loses up to ${formatFigure(resource, loses)} of the ${amountOf(resource, borrowed)} that it borrows${flavor ? ` in ${flavor}` : ''}.`,
  );
}

/** "about 12m (4m to 30m)". */
export function waitInWords(wait: WaitEstimate): string {
  if ('declined' in wait) return wait.declined.code === 'neverFits' ? 'never' : 'not known';
  const [low, likely, high] = [wait.low, wait.likely, wait.high].map((seconds) =>
    formatDuration(seconds * 1000),
  );
  return wait.high === 0 ? 'none' : `about ${likely} (${low} to ${high})`;
}

/** Why some waits are not known, each cause once. */
export function waitGaps({ waits = [] }: Pick<QuotaAnswer, 'waits'>): string[] {
  const declined = waits
    .flatMap(({ before, after }) => [before, after])
    .flatMap((wait) => ('declined' in wait ? wait.declined : []));
  return [...new Set(declined.filter(({ code }) => code !== 'neverFits').map(({ message }) => message))];
}

/** "nominal quota of cpu is 16, and goes back to 8". */
export function timedInWords(change: TimedChange): string {
  return `${placeInWords(change)} is ${valueInWords(change, change.to)}, and goes back to ${valueInWords(change, change.from)}`;
}
