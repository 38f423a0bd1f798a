import { kueue } from './kueue';
import { kueueSearch } from './kueue/search';
import type { Scheduler } from './scheduler';
import type { SearchRules } from './search';
import { volcano } from './volcano';
import { volcanoSearch } from './volcano/search';

export const SCHEDULERS: readonly Scheduler[] = [kueue, volcano];

/** By the scheduler's name. Without an entry, a search finds only the jobs that have a workload. */
export const SEARCH_RULES: ReadonlyMap<string, SearchRules> = new Map([
  [kueue.name, kueueSearch],
  [volcano.name, volcanoSearch],
]);

export const ID_FORMS = SCHEDULERS.flatMap(({ idForms }) =>
  Object.entries(idForms).map(
    ([prefix, { namespaced }]) => `${prefix}:${namespaced ? 'NAMESPACE:' : ''}NAME`,
  ),
);
