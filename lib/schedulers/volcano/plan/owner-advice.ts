// Volcano can suspend and reprioritize only its own jobs. For other work, a refusal gives the command that does it.

import { apiVersionOf } from '@/lib/kube/types';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { jobOf, shownAs, type WorkOwner } from '@/lib/model/records';
import type { Refusal } from '@/lib/schedulers/plan';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import { kubectlOn, stopCommand } from '@/lib/schedulers/shared/owners/jobs';
import { already } from '@/lib/schedulers/shared/stops';
import type { WorkIntent } from '@/lib/schedulers/work';
import { POD_GROUPS } from '../resources';
import type { VolcanoWork } from '../types';

function patchCommand(object: WorkOwner, namespace: string, patch: object): string {
  return kubectlOn('patch', object, namespace, '--type=merge', '-p', JSON.stringify(patch));
}

/** Only a Deployment gets a new PodGroup, with each ReplicaSet. Other owners keep that of their first pod. */
function rolloutCommand(work: VolcanoWork, template: object): string | undefined {
  const job = jobOf(work);
  return job?.kind === 'Deployment' && adapterFor(job).scalable
    ? patchCommand(job, work.namespace, { spec: { template } })
    : undefined;
}

function toSuspend(work: VolcanoWork): Refusal {
  const job = jobOf(work);
  if (work.state === 'suspended' || work.lineage?.jobFacts?.suspended)
    return already('It is suspended already.');
  const command = job && stopCommand(job, work.namespace);
  const { kind, name } = shownAs(work);
  const instead = command
    ? `To stop the ${kind} ${name}: ${command}`
    : `Sluice knows no way to stop the ${kind} ${name} but to cancel it.`;
  return { reason: `It is not a Volcano job, so Volcano cannot suspend it. ${instead}` };
}

function toResume(work: VolcanoWork): Refusal {
  const job = jobOf(work);
  const isStopped = work.state === 'suspended' || work.lineage?.jobFacts?.suspended;
  const command =
    job && isStopped && stopCommand(job, work.namespace)?.replace('"suspend":true', '"suspend":false');
  return command
    ? { reason: `It is not a Volcano job, so Volcano cannot resume it. To resume it: ${command}` }
    : already('It is not suspended.');
}

function toPrioritize(
  work: VolcanoWork,
  { priorityClass: priorityClassName = 'CLASS' }: WorkIntent,
): Refusal {
  const { uid, name, namespace, owner } = work;
  const rollout = rolloutCommand(work, { spec: { priorityClassName } });
  const group = { apiVersion: apiVersionOf(POD_GROUPS), kind: 'PodGroup', name, uid };
  const instead = rollout
    ? `This sets the class, and replaces all its pods: ${rollout}`
    : owner
      ? `Its PodGroup keeps the class that it was made with, so submit the ${shownAs(work).kind} again with the new one.`
      : `Set the class on its PodGroup: ${patchCommand(group, namespace, { spec: { priorityClassName } })}`;
  return { reason: `It is not a Volcano job. ${instead}` };
}

function toMove(work: VolcanoWork, { queue = 'QUEUE' }: WorkIntent): Refusal {
  const target = parseQueueId(queue);
  const reference = target?.namespace ? `namespace/${target.name}` : (target?.name ?? queue);
  const annotations = { 'scheduling.volcano.sh/queue-name': reference };
  const rollout = rolloutCommand(work, { metadata: { annotations } });
  const instead = rollout
    ? `This replaces all its pods with pods in the other queue: ${rollout}`
    : 'Submit it again.';
  return { reason: `Volcano does not let a job's queue change. ${instead}` };
}

export function adviceOnOwner(work: VolcanoWork, intent: WorkIntent): Refusal {
  if (intent.action === 'move') return toMove(work, intent);
  if (intent.action === 'prioritize') return toPrioritize(work, intent);
  return intent.action === 'resume' ? toResume(work) : toSuspend(work);
}
