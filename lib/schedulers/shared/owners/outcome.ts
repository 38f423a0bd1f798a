import { conditions, shape } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { OwnerFacts } from './adapter';

const statusSchema = shape({ conditions });

/** For the kinds that end with one of two conditions. They differ only in their word for success. */
export function outcomeOf({ status }: KubeObject, success: string): Pick<OwnerFacts, 'ended' | 'failed'> {
  const holding = statusSchema
    .parse(status)
    .conditions.flatMap(({ type, status }) => (status === 'True' ? type : []));
  const failed = holding.includes('Failed');
  return { ended: failed || holding.includes(success), failed };
}
