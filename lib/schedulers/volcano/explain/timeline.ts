import { list, shape, text, time, toCondition } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import type { Milestone } from '@/lib/model/workloads/workload-detail';
import { timelineOf } from '@/lib/schedulers/shared/timeline';
import type { Timeline } from '@/lib/schedulers/work';
import { groupStatusSchema } from '../read/group';
import type { VolcanoWork } from '../types';
import { refineWhy } from './why-events';

const jobStatusSchema = shape({
  state: shape({ phase: text, reason: text, message: text, lastTransitionTime: time }),
  conditions: list(shape({ status: text, lastTransitionTime: time })),
});

const PHASES = new Map<string | undefined, Milestone['kind']>([
  ['Running', 'running'],
  ['Restarting', 'requeued'],
  ['Aborted', 'suspended'],
  ['Completed', 'finished'],
  ['Terminated', 'finished'],
  ['Failed', 'finished'],
]);

/** A job lists each phase that it has been in, from 1.5. Nothing tells when its PodGroup was admitted. */
function jobMilestones(job: KubeObject): Milestone[] {
  const { state, conditions } = jobStatusSchema.parse(job.status);
  const phases = conditions.map(({ status, lastTransitionTime }) => ({
    phase: status,
    lastTransitionTime,
    message: undefined,
  }));
  return [...phases, state].flatMap(({ phase, lastTransitionTime: at, message }) => {
    const kind = PHASES.get(phase);
    return kind ? [{ kind, at, reason: kind === 'finished' ? phase : undefined, message }] : [];
  });
}

export function readTimeline(
  work: VolcanoWork,
  { job, group }: { job: KubeObject | undefined; group: KubeObject | undefined },
  events: ClusterEvent[],
): Timeline {
  const { conditions } = groupStatusSchema.parse(group?.status);
  const placed = conditions
    .filter(({ type, status }) => type === 'Scheduled' && status === 'True')
    .map(({ lastTransitionTime: at }): Milestone => ({ kind: 'running', at }));
  return {
    timeline: timelineOf(work.createdAt, job ? jobMilestones(job) : placed),
    checks: [],
    conditions: conditions.map(toCondition),
    refine: (why) => refineWhy(work, why, events),
  };
}
