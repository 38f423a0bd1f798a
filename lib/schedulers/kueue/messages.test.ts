import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asks, explained, holds, pool, told, withStatus } from '@/test/support/kueue-pools';
import { kubeObject, localQueue } from '@/test/support/kueue-rules';

const TEAM = [pool({ a100: 8 }), localQueue()];
const JOB = asks('job', 4);
const flavors = (...clauses: string[]) => `couldn't assign flavors to pod set main: ${clauses.join(', ')}`;
const SHORT = 'insufficient unused quota for nvidia.com/gpu in flavor a100, 2 more needed';
const TOO_LARGE =
  'insufficient quota for nvidia.com/gpu in flavor a100, previously considered podsets requests (0) + current podset request (4) > maximum capacity (2)';
const TAINT = 'untolerated taint {spot  NoSchedule <nil>} in flavor a100';
const BYPASSED = 'Bypassed scheduling evaluation because an equivalent workload recently failed';

describe("Kueue's word on a waiting Workload", () => {
  // The reason and message; then the code while its quota is free, and while it is taken.
  it.each<[string, string, string, string]>([
    ['Pending', '', 'inLine', 'quotaShort'],
    ['Inadmissible', 'LocalQueue team is inactive', 'inLine', 'quotaShort'],
    ['Suspended', 'ClusterQueue pool is inactive', 'inLine', 'quotaShort'],
    ['Misconfigured', "workload namespace doesn't match ClusterQueue selector", 'inLine', 'quotaShort'],
    ['Pending', 'Preempted to accommodate a workload (UID: 1) due to prioritization', 'inLine', 'quotaShort'],
    ['Pending', 'Workload no longer on hold; waiting for quota reservation', 'inLine', 'quotaShort'],
    ['Pending', 'AdmissionGatedBy cleared, waiting for quota reservation', 'inLine', 'quotaShort'],
    ['PendingEvaluation', 'Workload is pending evaluation in the scheduling queue', 'inLine', 'quotaShort'],
    ['Pending', 'The workload has failed admission checks', 'inLine', 'quotaShort'],
    ['Pending', flavors(SHORT), 'inLine', 'quotaShort'],
    ['ExceedsMaxQuota', flavors(TOO_LARGE), 'inLine', 'quotaShort'],
    ['Pending', flavors(SHORT, 'flavor h100 is haunted'), 'schedulerRefused', 'quotaShort'],
    ['WaitingForQuota', BYPASSED, 'quotaShort', 'quotaShort'],
    ['NoMatchingFlavor', BYPASSED, 'schedulerRefused', 'quotaShort'],
    ['Pending', 'Workload no longer fits after processing another workload', 'quotaShort', 'quotaShort'],
    ['Pending', flavors(TAINT), 'neverFits', 'neverFits'],
    ['Pending', flavors("flavor a100 doesn't match node affinity"), 'neverFits', 'neverFits'],
    ['Pending', flavors('Flavor "a100" supports only TopologyAwareScheduling'), 'neverFits', 'neverFits'],
    [
      'Pending',
      flavors('could not assign a100 flavor since the original workload is assigned: l4'),
      'neverFits',
      'neverFits',
    ],
    ['Pending', flavors('resource memory unavailable in ClusterQueue'), 'neverFits', 'neverFits'],
    ['Pending', flavors('no topology domains at level: rack'), 'waitingForNodes', 'quotaShort'],
    [
      'WaitingForQuota',
      flavors('topology "racks" allows to fit only 1 out of 2 pod(s)'),
      'waitingForNodes',
      'quotaShort',
    ],
    [
      'TopologyPlacementFailed',
      flavors('no requested topology level: rack'),
      'schedulerRefused',
      'schedulerRefused',
    ],
    [
      'Pending',
      `${flavors(SHORT)}. Pending the preemption of 1 workload(s)`,
      'waitingForPreemption',
      'waitingForPreemption',
    ],
    ['Pending', '. Pending the migration of 1 workload(s)', 'waitingForPreemption', 'waitingForPreemption'],
    [
      'Pending',
      `${flavors(SHORT)}. Preempting 1 workload(s) failed, will retry.`,
      'schedulerRefused',
      'schedulerRefused',
    ],
    ['AdmissionGated', "Workload requires preemption, but it's gated", 'gated', 'gated'],
    ['AdmissionGated', 'Admission is gated by: example.com/budget', 'gated', 'gated'],
    ['OnHold', 'StatefulSet scaled to zero; workload on hold', 'gated', 'gated'],
    [
      'Waiting',
      'waiting for all admitted workloads to be in PodsReady condition',
      'waitingForOthers',
      'quotaShort',
    ],
    [
      'Pending',
      "resources didn't satisfy LimitRange constraints: too much",
      'schedulerRefused',
      'schedulerRefused',
    ],
    [
      'Inadmissible',
      'DeviceClass gpu is not mapped in DRA configuration',
      'schedulerRefused',
      'schedulerRefused',
    ],
    ['DRAResourcesUnresolved', 'no such thing', 'schedulerRefused', 'schedulerRefused'],
    ['Pending', 'Target flavor is below LastAcceptableFlavorName', 'schedulerRefused', 'schedulerRefused'],
    ['Pending', flavors('the moon is full'), 'schedulerRefused', 'schedulerRefused'],
    ['SomethingNew', '', 'schedulerRefused', 'schedulerRefused'],
  ])('%s: %s', (reason, message, whileFree, whileTaken) => {
    const work = told(JOB, reason, message);
    const codes = [[work], [work, holds('other', 6)]].map((all) => explained(TEAM, all).why()?.code);
    expect(codes).toEqual([whileFree, whileTaken]);
  });

  it('is the answer whenever it is not recognised', () => {
    fc.assert(
      fc.property(
        fc.constantFrom('Pending', 'Inadmissible', 'Misconfigured', 'New'),
        fc.lorem(),
        (reason, message) => {
          expect(explained(TEAM, [told(JOB, reason, message)]).why()).toEqual({
            code: 'schedulerRefused',
            message: `Kueue has refused it: ${message}.`,
            schedulerMessage: message,
          });
        },
      ),
      { seed: 1 },
    );
  });

  it("is no refusal where it only repeats the eviction's message", () => {
    const conditions = [
      { type: 'QuotaReserved', status: 'False', reason: 'Pending', message: 'Make way' },
      { type: 'Evicted', status: 'True', reason: 'Custom', message: 'Make way' },
    ];
    expect(explained(TEAM, [withStatus(JOB, { conditions })]).why()?.code).toBe('inLine');
  });

  it('is not quoted where it could name a preemptor', () => {
    const { why } = explained(TEAM, [told(JOB, 'Pending', 'Was preempted by secret/job')]);
    expect(why()?.message).toBe('Kueue has refused it.');
  });

  it('stands after the taint has gone, as Kueue does not try again', () => {
    const { why, put } = explained(TEAM, [told(JOB, 'Pending', flavors(TAINT))]);
    put('resourceflavors', kubeObject('a100', {}, {}));
    expect(why()).toMatchObject({
      code: 'schedulerRefused',
      message: expect.stringContaining('untolerated taint'),
    });
  });

  it('holds for the whole queue when it waits for the pods of admitted work', () => {
    const { why } = explained(TEAM, [told(asks('first', 1), 'WaitingForPodsReady', ''), JOB]);
    expect(why()?.code).toBe('waitingForOthers');
  });

  it('holds for work with the same pod sets that Kueue has not tried', () => {
    const tried = told(
      asks('tried', 4, { queueName: 'other' }),
      'Pending',
      flavors('no topology domains at level: rack'),
    );
    const { why } = explained([...TEAM, localQueue('other')], [tried, JOB, asks('smaller', 1)]);
    expect([why(), why('smaller')?.code]).toEqual([
      { code: 'waitingForNodes', message: 'No set of nodes in the topology has room for its pods.' },
      'inLine',
    ]);
  });

  it.each([
    [SHORT, 'quotaShort'],
    [TOO_LARGE, 'neverFits'],
    [TAINT, 'neverFits'],
    ['something else', 'schedulerRefused'],
  ])('is all there is for a viewer without the figures: %s', (clause, code) => {
    const { why } = explained(
      TEAM,
      [told(JOB, 'Pending', flavors(clause))],
      ({ kind }) => kind === 'LocalQueue',
    );
    expect(why()?.code).toBe(code);
  });

  it('decides whether a resource without quota keeps work out', () => {
    const counted = {
      resourceRequests: [{ name: 'main', resources: { 'nvidia.com/gpu': 4, memory: '1Gi' } }],
    };
    const short = withStatus(told(JOB, 'Pending', flavors(SHORT)), counted);
    const { why, put } = explained(TEAM, [short, holds('other', 6)]);
    expect(why()).toMatchObject({
      code: 'quotaShort',
      message: expect.stringContaining('no quota for memory'),
    });
    put(
      'workloads',
      told(asks('refused', 1), 'Pending', flavors('resource memory unavailable in ClusterQueue')),
    );
    expect(why()?.code).toBe('neverFits');
  });
});
