import type { Right } from '@/lib/kube/access';
import type { ReflectorStatus } from '@/lib/kube/reflector';
import type { Resource } from '@/lib/kube/types';
import type { Refusal } from '../plan';

export function rightOn(
  { group, plural }: Pick<Resource, 'group' | 'plural'>,
  verb: string,
  namespace: string,
): Right {
  return { verb, group, resource: plural, namespace };
}

/** Neither scheduler checks that a class exists when a job is given one. */
export function unknownClass(
  kind: string,
  name: string,
  classes: ReadonlyMap<string, unknown>,
  { status }: ReflectorStatus,
): Refusal | undefined {
  return status === 'live' && !classes.has(name) ? { reason: `There is no ${kind} ${name}.` } : undefined;
}
