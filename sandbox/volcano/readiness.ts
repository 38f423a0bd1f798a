import type { KubeClient } from '@/lib/kube/client';
import { type Queue, QUEUES } from './kinds';

/** The scheduler creates `default` and the controller gives it a state, so this shows that both run. */
export async function hasReconciledDefault(kube: KubeClient): Promise<boolean> {
  return !!(await kube.get<Queue>(QUEUES, { name: 'default' })).status?.state;
}
