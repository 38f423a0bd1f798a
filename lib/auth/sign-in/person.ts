import { z } from 'zod';
import { Problem } from '@/lib/model/common/problem';
import type { AuthSettings } from '../settings';

/** A name and groups from claims or headers, as they go to the cluster. */
export const personSchema = z.object({ user: z.string(), groups: z.array(z.string()) });
export type Person = z.infer<typeof personSchema>;

/** A provider must never grant Kubernetes' own users and groups, such as system:masters. */
export function refuseSystemNames(names: string[]): void {
  if (names.some((name) => name.startsWith('system:')))
    throw new Problem(
      'forbidden',
      'A user or group whose name begins with "system:" cannot sign in this way.',
    );
}

export function personFrom(
  name: string,
  memberships: string[],
  {
    userPrefix,
    groupPrefix,
    allowedGroup,
  }: Pick<AuthSettings, 'userPrefix' | 'groupPrefix' | 'allowedGroup'>,
): Person {
  const user = userPrefix + name;
  const groups = [...new Set(memberships.filter(Boolean))].map((group) => groupPrefix + group);
  // HTTP trims the spaces around a header's value, which could turn one user's name into another's.
  if (!name || [user, ...groups].some((one) => one !== one.trim() || /\p{Cc}/u.test(one)))
    throw new Problem(
      'forbidden',
      'Your user name is empty, or it or a group has a control character, or a space at its start or end.',
    );
  refuseSystemNames([user, ...groups]);
  return {
    user,
    groups: groups.filter((group) => allowedGroup.length === 0 || allowedGroup.includes(group)),
  };
}
