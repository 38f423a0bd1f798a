import { expect, it } from 'vitest';
import { podRequests, podTemplate } from './pod-requests';

const asking = (cpu: string, more: object = {}) => ({ resources: { requests: { cpu } }, ...more });
const sidecar = (cpu: string) => asking(cpu, { restartPolicy: 'Always' });

it.each([
  ['adds up containers', { containers: [asking('1'), asking('500m')] }, { cpu: 1.5 }],
  [
    'takes a limit for a missing request',
    { containers: [{ resources: { requests: { cpu: '1' }, limits: { cpu: '2', gpu: 1 } } }] },
    { cpu: 1, gpu: 1 },
  ],
  [
    'takes the larger of an init container and the rest',
    { initContainers: [asking('4')], containers: [asking('1')] },
    { cpu: 4 },
  ],
  [
    'adds a sidecar to the containers',
    { initContainers: [sidecar('1')], containers: [asking('2')] },
    { cpu: 3 },
  ],
  [
    'adds only earlier sidecars to an init container',
    { initContainers: [sidecar('1'), asking('4'), sidecar('2')], containers: [asking('1')] },
    { cpu: 5 },
  ],
  [
    'lets pod-level requests win, and adds overhead',
    { containers: [asking('1')], resources: { requests: { cpu: '3' } }, overhead: { cpu: '250m' } },
    { cpu: 3.25 },
  ],
  [
    'skips what is odd',
    { containers: [null, 7, { resources: 'x' }, asking('many'), asking('1')], initContainers: {} },
    { cpu: 1 },
  ],
])('%s', (_, spec, requests) => {
  expect(podRequests(podTemplate.parse({ spec }))).toEqual(requests);
});
