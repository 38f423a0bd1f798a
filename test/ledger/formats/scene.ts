import { DAY } from '@/lib/ledger/entries';
import { factsOf, HOUR, quotaFact, START, type Timed } from '../past';

export const NOW = START + 3 * DAY;

/** What each stored format holds. Add to it only what an older format lacks. */
export const SCENE: Timed[] = [
  quotaFact('a', 1),
  quotaFact('b', 8),
  { type: 'sample', id: 'a', peak: [3, 2, 2], last: [0, 1, 1], at: START },
  ...factsOf({
    uid: 'victim',
    user: 'ci',
    team: 'vision',
    gpus: 2,
    runs: [
      [0, HOUR],
      [23 * HOUR, 25 * HOUR],
    ],
    preemptor: { by: 'urgent', queue: 'b' },
  }),
  ...factsOf({
    uid: 'urgent',
    namespace: 'bravo',
    queue: 'b',
    flavor: 'a100',
    gpus: 8,
    created: HOUR - 30,
    runs: [[HOUR, 2 * HOUR]],
  }),
];
