import { expect, it } from 'vitest';
import { redactMessage } from './redact-messages';

const TENANT = { seesAll: false };

it.each([
  [
    'Preempted to accommodate a workload (UID: 1, JobUID: 2) due to prioritization in the ClusterQueue; preemptor path: /all/bravo; preemptee path: /all/alpha',
    'Preempted to make room for other work due to prioritization in the ClusterQueue',
  ],
  [
    'Previously: Preempted by pod bravo/train-0 on node n1',
    'Previously: Preempted to make room for other work',
  ],
  ['Preempted workload bravo/train (UID: 1) in ClusterQueue bravo', 'Preempted other work'],
  ['Pending the preemption of 2 workload(s)', 'Pending the preemption of 2 workload(s)'],
])('shows a tenant %j as %j', (message, shown) => {
  expect(redactMessage(TENANT, message)).toBe(shown);
  expect(redactMessage({ seesAll: true }, message)).toBe(message);
});
