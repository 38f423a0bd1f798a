import type { Right } from '@/lib/kube/access';
import type { ReflectorStatus } from '@/lib/kube/reflector';
import { parseApiVersion, type Resource } from '@/lib/kube/types';
import type { WorkOwner } from '@/lib/model/records';
import type { Refusal } from '../scheduler';

export function rightOn(
  { group, plural }: Pick<Resource, 'group' | 'plural'>,
  verb: string,
  namespace: string,
): Right {
  return { verb, group, resource: plural, namespace };
}

/** Guesses the plural, which is right for the known kinds of job. A button is only a courtesy. */
export function rightOnOwner({ apiVersion, kind }: WorkOwner, verb: string, namespace: string): Right {
  const { group } = parseApiVersion(apiVersion);
  return rightOn({ group, plural: `${kind.toLowerCase()}s` }, verb, namespace);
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
