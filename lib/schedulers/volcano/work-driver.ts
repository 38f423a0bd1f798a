import { unless } from '@/lib/kube/errors';
import type { KubeObject, Resource } from '@/lib/kube/types';
import type { WorkDriver } from '../work';
import { readTimeline } from './explain/timeline';
import { deadEndOf, VolcanoExplainer } from './explain/why';
import {
  hasActedOnWork,
  workEffect,
  workRefusal,
  workRights,
  workWarnings,
  workWrites,
} from './plan/work-actions';
import { readGroup } from './read/group';
import { readJob } from './read/job';
import { joinWork } from './read/work';
import type { PriorityClasses } from './read/work-feeds';
import { deletesOnlyClosed } from './release';
import { JOBS, POD_GROUPS } from './resources';
import type { VolcanoState } from './state';
import type { VolcanoQueue, VolcanoWork } from './types';

export function workDriver(
  schedulerState: VolcanoState,
  classes: PriorityClasses,
): WorkDriver<VolcanoQueue, VolcanoWork> {
  return {
    explainer: (sees) => new VolcanoExplainer(schedulerState, sees),
    deadEnd: (work) => deadEndOf(schedulerState, work),

    async read(client, known) {
      const get = async (resource: Resource, name: string | undefined): Promise<KubeObject | undefined> =>
        name ? unless(client.get(resource, { namespace: known.namespace, name }), 'notFound') : undefined;
      const [job, group] = await Promise.all([
        get(JOBS, known.vcjob && known.name),
        get(POD_GROUPS, known.group),
      ]);
      const work = joinWork(
        job && readJob(job),
        group && readGroup(group),
        () => known.priority,
        known.lineage,
      );
      if (work?.uid !== known.uid) return undefined;
      const objects = [job, group].filter((object) => object !== undefined);
      return { work, objects, history: (events, pods) => readTimeline(work, { job, group }, events, pods) };
    },
    podSelector: ({ vcjob, name }) => vcjob && `volcano.sh/job-name=${name}`,

    priorityClasses: () =>
      [...classes]
        .filter(([name]) => !name.startsWith('system-'))
        .map(([name, { value = 0 }]) => ({ name, value })),
    refusal: (work, intent) => workRefusal(schedulerState, classes, work, intent),
    rights: workRights,
    effect: workEffect,
    writes: workWrites,
    // Of these writes, only a job's patch meets a webhook.
    allowsDryRun: ({ verb }) => verb !== 'patch' || deletesOnlyClosed(schedulerState.release()) === 'no',
    hasActed: hasActedOnWork,
    warnings: workWarnings,
  };
}
