import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import type { Field } from '../field';
import { type JobPods, launched, podSet } from '../pod-sets';

const BATCH = { group: 'batch.volcano.sh', versions: ['v1alpha1'] };

// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/webhooks/admission/jobs/mutate/mutate_job.go
function taskPods(job: Field): JobPods {
  const tasks = job.at('spec', 'tasks').items();
  const replicas = (task: Field): number => task.at('replicas').count() ?? 0;
  return {
    sets: tasks.map((task, index) =>
      podSet(task.at('name').text() ?? `default${index}`, replicas(task), task.at('template')),
    ),
    priorityClass: job.at('spec', 'priorityClassName').text(),
    gang:
      job.at('spec', 'minAvailable').count() ||
      tasks.reduce((sum, task) => sum + (task.at('minAvailable').count() ?? replicas(task)), 0),
  };
}

export const volcanoKinds: OwnerAdapter[] = [
  {
    ...BATCH,
    kind: 'Job',
    plural: 'jobs',
    shortNames: ['vcjob', 'vj'],
    role: 'job',
    replacesPods: true,
    pods: taskPods,
  },
  {
    ...BATCH,
    kind: 'CronJob',
    plural: 'cronjobs',
    shortNames: ['cronvcjob', 'cronvj'],
    role: 'launcher',
    suspendPatch: SPEC_SUSPEND,
    launches: (cron) =>
      launched(
        `${BATCH.group}/v1alpha1`,
        'Job',
        cron.at('spec', 'jobTemplate'),
        cron.at('spec', 'jobTemplate', 'spec'),
      ),
  },
  {
    kind: 'JobFlow',
    group: 'flow.volcano.sh',
    versions: ['v1alpha1'],
    plural: 'jobflows',
    shortNames: ['jf'],
    role: 'launcher',
  },
];
