import type { KubeClient } from '@/lib/kube/client';
import { STAND_IN_WRITE } from '../support/cache';
import { withConditions } from '../support/conditions';
import { timestamp } from '../support/objects';
import type { KueueApi } from './objects';
import type { CheckState, Workload } from './types';

/** Reports an AdmissionCheck as working, as its own controller would. */
export async function activateCheck(kube: KubeClient, api: KueueApi, name: string): Promise<void> {
  const conditions = withConditions([], {
    type: 'Active',
    status: 'True',
    reason: 'Active',
    message: 'The check is active',
  });
  await kube.patch(
    api.admissionChecks,
    { name, subresource: 'status' },
    { status: { conditions } },
    STAND_IN_WRITE,
  );
}

/** Gives the verdict of a Workload's first check, as that check's controller would. */
export async function answerCheck(
  kube: KubeClient,
  api: KueueApi,
  { metadata: { name, namespace } }: Workload,
  verdict: Pick<CheckState, 'state' | 'message'>,
): Promise<void> {
  const patch = Object.entries({ ...verdict, lastTransitionTime: timestamp() }).map(([field, value]) => ({
    op: 'add',
    path: `/status/admissionChecks/0/${field}`,
    value,
  }));
  await kube.patch(api.workloads, { name, namespace, subresource: 'status' }, patch, STAND_IN_WRITE);
}
