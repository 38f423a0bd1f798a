// A cancel deletes the job at the top of a PodGroup's owners. Whatever lies below it would be made again.

import { kubectlType } from '@/lib/kube/kubectl';
import { listed } from '@/lib/model/common/words';
import { jobOf } from '@/lib/model/records';
import type { Refusal, Warning, Write } from '@/lib/schedulers/plan';
import {
  cancelRefusal,
  deleteOwner,
  deletionWarnings,
  kubectlOn,
  warnOfJobs,
} from '@/lib/schedulers/shared/owners/jobs';
import { POD_GROUPS } from '../resources';
import type { VolcanoWork } from '../types';

export function cancelWrite(work: VolcanoWork): Write {
  const { namespace, name, uid, lineage } = work;
  const job = jobOf(work);
  return job && !lineage?.jobMissing
    ? deleteOwner(job, namespace)
    : { verb: 'delete', resource: POD_GROUPS, address: { namespace, name }, uid };
}

export function whyNotCancel(work: VolcanoWork): Refusal | undefined {
  const { namespace, name, createdBy, lineage } = work;
  // https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/controllers/jobflow/jobflow_controller_action.go
  if (createdBy?.kind === 'JobFlow') {
    return {
      reason: `The JobFlow ${createdBy.name} would create the job ${name} again. To cancel the flow with all its jobs: ${kubectlOn('delete', createdBy, namespace)}`,
    };
  }
  const owners = lineage?.coOwners;
  if (!owners) return cancelRefusal(work);
  const names = owners.map((owner) => `${kubectlType(owner)}/${owner.name}`);
  return {
    reason: `The PodGroup ${name} has several owners and no controller, and stays until all are gone: ${listed(names, 10)}. Delete those with kubectl.`,
  };
}

export function cancelWarnings(work: VolcanoWork[], ownerlessCode: string): Warning[] {
  const isOwned = ({ lineage }: VolcanoWork): boolean => !lineage?.jobMissing;
  return [
    ...deletionWarnings(work.filter(isOwned)),
    ...warnOfJobs(
      work.filter(({ owner }) => !owner),
      ownerlessCode,
      'Deleting a PodGroup that has no owner frees its quota, but stops none of its pods. Delete those that name it in the annotation scheduling.k8s.io/group-name yourself',
    ),
    ...warnOfJobs(
      work.filter((one) => !isOwned(one)),
      'ownerMissing',
      'Only the PodGroup is deleted, and no pod, because its owner does not exist',
    ),
  ];
}
