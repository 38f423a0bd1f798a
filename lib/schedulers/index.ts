import { kueue } from './kueue';
import type { Scheduler } from './scheduler';
import { volcano } from './volcano';

export const SCHEDULERS: readonly Scheduler[] = [kueue, volcano];

export const ID_FORMS = SCHEDULERS.flatMap(({ idForms }) =>
  Object.entries(idForms).map(
    ([prefix, { namespaced }]) => `${prefix}:${namespaced ? 'NAMESPACE:' : ''}NAME`,
  ),
);
