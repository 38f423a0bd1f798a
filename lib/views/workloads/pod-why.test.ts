import { expect, it } from 'vitest';
import { readPod } from '@/lib/kube/pods';
import { kubeObject } from '@/test/support/kueue-rules';
import { whyFromPods } from './pod-why';

const TAINTED =
  '0/3 nodes are available: 3 node(s) had untolerated taint {gpu: true}. preemption: 0/3 nodes are available.';

const pod = (nodeName: string | undefined, status: object) =>
  readPod(kubeObject('pod', { nodeName }, status));
const running = pod('node', { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] });
const unplaced = pod(undefined, {
  phase: 'Pending',
  conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: TAINTED }],
});
const waiting = (phase: string, reason: string) =>
  pod('node', { phase, containerStatuses: [{ state: { waiting: { reason } } }] });

it('counts the pods that are placed, and gives the cause for the rest', () => {
  expect(whyFromPods([...Array(6).fill(running), unplaced, unplaced])).toEqual({
    code: 'waitingForNodes',
    message: '6 of 8 pods placed: 3 node(s) had untolerated taint {gpu: true}.',
    schedulerMessage: TAINTED,
  });
});

it.each([
  ['Pending', 'ImagePullBackOff'],
  ['Running', 'CrashLoopBackOff'],
])('tells of a placed pod that is %s with %s', (phase, reason) => {
  expect(whyFromPods([running, waiting(phase, reason)])).toMatchObject({
    code: 'podsNotRunning',
    message: `1 of 2 pods running: ${reason}.`,
  });
});

it('finds no fault with pods that run or have ended', () => {
  expect(whyFromPods([running, pod('node', { phase: 'Failed' })])).toBeUndefined();
});
