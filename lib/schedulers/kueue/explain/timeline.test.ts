import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { readTimeline } from './timeline';

const at = (second: number) => new Date(Date.UTC(2030, 0, 1) + second * 1000).toISOString();

type Times = [name: string, second: number][];

function kindsOf(holding: Times, reported: Times) {
  const conditions = holding.map(([type, second]) => ({
    type,
    status: 'True',
    lastTransitionTime: at(second),
  }));
  const workload = {
    metadata: { creationTimestamp: at(0) },
    status: { conditions },
  } as unknown as KubeObject;
  const events = reported.map(([reason, second]) => ({
    uid: '',
    type: 'Normal',
    reason,
    message: '',
    count: 1,
    at: at(second),
  }));
  return readTimeline(workload, events)
    .timeline.map(({ kind }) => kind)
    .join(' ');
}

const admitted = (second: number): Times => [
  ['QuotaReserved', second],
  ['Admitted', second],
];
const ROUND = 'submitted reserved admitted evicted requeued';

it.each<[string, Times, Times, string]>([
  [
    'evicted and admitted again in one second',
    [...admitted(9), ['Requeued', 9]],
    [...admitted(0.2), ['EvictedDueToPreempted', 9.1], ...admitted(9.6)],
    `${ROUND} reserved admitted`,
  ],
  [
    'admitted again a second after the first time',
    [...admitted(1), ['Requeued', 1]],
    [...admitted(0.2), ['EvictedDueToPreempted', 0.9], ...admitted(2.1)],
    `${ROUND} reserved admitted`,
  ],
  [
    'evicted in the second of its admission',
    [
      ['Evicted', 5],
      ['Requeued', 5],
    ],
    [...admitted(5.1), ['EvictedDueToPreempted', 5.5]],
    ROUND,
  ],
])('orders the steps of work that was %s', (_, holding, reported, expected) => {
  expect(kindsOf(holding, reported)).toBe(expected);
});
