import { adapterFor } from '../../shared/owners';
import { kubectlOn, stopCommand } from '../../shared/owners/jobs';
import { deployment as deploymentKind } from '../../shared/owners/kinds/deployment';
import { labelCommand, moveAtZero, type OwnerRules } from './rules';

/** A Deployment, or any other controller whose pods Kueue admits as plain pods. It replaces each pod that is stopped. */
export const deployment: OwnerRules = {
  whenEvicted: (work) => (work.topOwner && adapterFor(work.topOwner).replacesPods ? 'evicted' : 'lost'),
  refusal(work, job, intent) {
    const { action, priorityClass } = intent;
    const subject = `the ${job.kind} ${job.name}`;
    const stop = stopCommand(job, work.namespace);
    if (action === 'suspend') {
      const instead = stop ? `To stop them all: ${stop}` : `Cancel ${subject} instead.`;
      return `Kueue can only delete the pods of ${subject}, which then creates new ones. ${instead}`;
    }
    if (action !== 'move' && !priorityClass) return undefined;
    if (adapterFor(job) !== deploymentKind)
      return `Its pods take their labels from ${subject}, so a change to them would not last. Change the pod template: ${kubectlOn('edit', job, work.namespace)}`;
    if (action === 'move')
      return `Kueue moves a Deployment only while none of its replicas is ready, and then replaces them all. ${moveAtZero(work, job, intent)}`;
    return `A new priority class replaces every replica of ${subject} in a rollout, which needs spare quota. Set a number instead, or run: ${labelCommand(work, job, intent)}`;
  },
  wholeJob: ['prioritize'],
  labelled: (_work, job) => [job],
  deleted: (_work, job) => [job],
  deletesWorkload: ({ podGroup }) => podGroup !== undefined,
  admitsEach: 'pod',
};
