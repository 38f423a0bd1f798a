import { toCondition } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import type { Milestone, Pod } from '@/lib/model/workloads/workload-detail';
import type { Timeline } from '@/lib/schedulers/work';
import { groupStatusSchema } from '../read/group';
import { type Stay, staysOf } from '../read/job-phases';
import type { VolcanoWork } from '../types';
import { causeOfEnd } from './job-end';
import { refineWhy } from './why-events';

const ABORTED = ['Aborting', 'Aborted'];

/** A resume and a restart both pass through Restarting. Only the phase before, if it is still listed, tells which. */
function retryMilestone(stays: Stay[], index: number, retries: number): Milestone {
  const at = stays[index]?.since;
  const isRetry = ({ phase }: Stay): boolean => phase === 'Restarting';
  if (stays.filter(isRetry).length < retries && index === stays.findLastIndex(isRetry))
    return { kind: 'requeued', at, message: `The latest of ${retries} resumes or restarts.` };
  const before = stays[index - 1]?.phase;
  return { kind: 'requeued', at, reason: before && (ABORTED.includes(before) ? 'Resumed' : 'Restarted') };
}

/** In the job's own order, which also holds where times tie. Nothing tells when its PodGroup was admitted. */
function jobMilestones(job: KubeObject, retries: number, cause: string | undefined): Milestone[] {
  const stays = staysOf(job.status);
  return stays.flatMap(({ phase, since: at, message }, index): Milestone[] => {
    const [before, after] = [stays[index - 1]?.phase, stays[index + 1]?.phase];
    switch (phase) {
      case 'Running':
        return [{ kind: 'running', at }];
      case 'Pending':
        return before === 'Running'
          ? [{ kind: 'requeued', at, message: 'Too few of its pods were running.' }]
          : [];
      case 'Aborting':
      case 'Aborted':
        return ABORTED.includes(before ?? '') ? [] : [{ kind: 'suspended', at }];
      case 'Restarting':
        return after === 'Failed' ? [] : [retryMilestone(stays, index, retries)];
      case 'Completed':
      case 'Terminated':
      case 'Failed':
        return [{ kind: 'finished', at, reason: phase, message: message || cause }];
      default:
        return [];
    }
  });
}

export function readTimeline(
  work: VolcanoWork,
  { job, group }: { job: KubeObject | undefined; group: KubeObject | undefined },
  events: ClusterEvent[],
  pods: Pod[],
): Timeline {
  const { conditions } = groupStatusSchema.parse(group?.status);
  const placed = conditions
    .filter(({ type, status }) => type === 'Scheduled' && status === 'True')
    .map(({ lastTransitionTime: at }): Milestone => ({ kind: 'running', at }));
  const steps = job ? jobMilestones(job, work.vcjob?.retries ?? 0, causeOfEnd(job, events, pods)) : placed;
  return {
    timeline: [{ kind: 'submitted', at: work.createdAt }, ...steps],
    checks: [],
    conditions: conditions.map(toCondition),
    refine: (why) => refineWhy(work, why, events),
  };
}
